// Reviews are made on one thread and freed on another, which the system allocators do slowly.
#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    kibitzer::cli::main(std::env::args_os().collect()).into()
}
