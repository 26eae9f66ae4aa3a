//! Tests that drive the real binary, one module a subject.

mod review;
mod support;
