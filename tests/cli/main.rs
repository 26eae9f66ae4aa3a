//! Tests that drive the real binary, one module a subject.

mod annotate;
mod classes;
mod clocks;
mod csv;
mod engines;
mod faults;
mod formats;
mod install;
mod openings;
mod positions;
mod publishing;
mod puzzles;
mod report;
mod review;
mod serve;
mod serve_board;
mod serve_client;
mod shards;
mod stats;
mod store;
mod support;
mod variations;
mod verdicts;
#[path = "../support/web_server.rs"]
mod web_server;
#[cfg(windows)]
mod windows;
