//! An engine that passes its input and output to the one behind the local port in `RELAY_PORT`.
//! Wine cannot join a Windows program's pipes to a Linux one's.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::{env, thread};

fn main() -> io::Result<()> {
    let port = env::var("RELAY_PORT").ok().and_then(|port| port.parse().ok()).expect("RELAY_PORT names a port");
    let engine = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    engine.set_nodelay(true)?;
    let mut commands = engine.try_clone()?;
    thread::spawn(move || io::copy(&mut io::stdin(), &mut commands).and_then(|_| commands.shutdown(Shutdown::Write)));
    // Lines end as those of a Windows build do.
    BufReader::new(engine).lines().try_for_each(|line| io::stdout().write_all((line? + "\r\n").as_bytes()))
}
