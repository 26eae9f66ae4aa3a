//! An engine and whatever it starts, such as the real engine behind a script. They are kept from the terminal's
//! Ctrl-C, which would look like a crash, and are killed together when the `Family` is dropped.

pub use system::Family;

#[cfg(unix)]
mod system {
    use std::io;

    use rustix::process::{Pid, Signal, kill_process_group};
    use tokio::process::{Child, Command};

    pub struct Family(Option<Pid>);

    impl Family {
        pub fn start(command: &mut Command) -> io::Result<(Child, Family)> {
            let child = command.process_group(0).spawn()?;
            let group = child.id().and_then(|id| Pid::from_raw(id as i32));
            Ok((child, Family(group)))
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            let _ = self.0.map(|group| kill_process_group(group, Signal::KILL));
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;

    use tokio::process::{Child, Command};
    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    /// A hidden console of its own. Without it, a caller that has no console would see a window for each engine.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// Windows kills a job's processes when its handle closes, as it does even when we are killed.
    pub struct Family {
        _job: Job,
    }

    impl Family {
        pub fn start(command: &mut Command) -> io::Result<(Child, Family)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW).spawn()?;
            // This fails for a child that has ended already, of which its pipes will tell.
            let _ = child.raw_handle().map(|handle| job.assign_process(handle as isize));
            Ok((child, Family { _job: job }))
        }
    }
}
