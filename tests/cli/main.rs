//! Tests that drive the real binary, one module a subject.

mod report;
mod review;
mod support;
