"""The first process of every sandbox. It starts the code as its child, and holds it to the limits.

The kernel ends a whole process namespace with its first process, and lets nothing inside signal that process. So to
stop the code is to exit, and the exit status says why. Standard input brings the request, and closes when Footnote
stops the run or dies.
"""

from __future__ import annotations

import ctypes
import errno
import json
import os
import resource
import signal
import sys
import threading
import time
import types
from collections.abc import Iterator
from contextlib import suppress

# guest.rs has the same values.
READY = b"\x06"
TIMED_OUT, OUT_OF_MEMORY, TOO_MANY_PROCESSES, DISK_FULL = 201, 202, 203, 204

WORKSPACE = "/workspace"
UPLOADS = "/workspace/uploads"
SCRATCH_FOLDERS = ("/tmp", "/dev/shm")
PROCESS_PAUSE = 0.02
DISK_PAUSE = 0.05
PR_SET_DUMPABLE = 4


def main() -> None:
    if os.getpid() != 1:
        sys.exit("Python is not the first process of its sandbox.")
    request = json.loads(sys.stdin.buffer.readline())
    limits = request["limits"]
    # A workspace that is too full already may shrink, so that code can tidy it.
    size, count = disk_use(strict=False)
    allowed = max(size, limits["disk_bytes"]), max(count, limits["files"])
    set_traceable(False)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
    os.write(1, READY)
    child = os.fork()
    if child == 0:
        confine(limits)
        sys.exit(run_code(request))
    threading.Thread(target=watch_lifeline, daemon=True).start()
    threading.Thread(target=watch_disk, args=(allowed,), daemon=True).start()
    status = watch_processes(child, limits)
    os._exit(DISK_FULL if is_disk_over(allowed) else status)


def set_traceable(traceable: bool) -> None:
    """The code runs as the same user, and could otherwise rewrite the guard's memory."""
    if ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, int(traceable), 0, 0, 0) != 0:
        sys.exit("The guard could not be protected.")


def confine(limits: dict) -> None:
    set_traceable(True)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # Before Linux 5.14 this limit counts the user's processes outside the sandbox too.
    counts_only_ours = [int(part) for part in os.uname().release.split("-")[0].split(".")[:2]] >= [5, 14]
    for name, most in limits["rlimits"].items():
        if name != "RLIMIT_NPROC" or counts_only_ours:
            kind = getattr(resource, name)
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard),) * 2)
    # Where a cgroup runs out of memory, the kernel should pick the code and spare the guard.
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")


def run_code(request: dict) -> int:
    for name, source in request["modules"]:
        sys.modules[name] = types.ModuleType(name)
        exec(compile(source, f"<{name}>", "exec"), vars(sys.modules[name]))
    error = sys.modules["footnote_driver"].run(request["code"], request["font_list"])
    if isinstance(error, SystemExit):
        raise error
    # These are the kernel's limits, which stand behind the guard's. Threads that still run must not delay the end.
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        os._exit(OUT_OF_MEMORY)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        os._exit(DISK_FULL)
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        os._exit(TOO_MANY_PROCESSES)
    return 0 if error is None else 1


def watch_lifeline() -> None:
    try:
        while os.read(0, 4096):
            pass
    finally:
        os._exit(1)


def watch_processes(child: int, limits: dict) -> int:
    deadline = time.monotonic() + limits["seconds"]
    cpu = None
    while time.monotonic() < deadline:
        signal.sigtimedwait([signal.SIGCHLD], PROCESS_PAUSE)
        status = reap(child)
        ids = process_ids()
        threads = [int(thread) for one in ids for thread in names_in(f"/proc/{one}/task")]
        if len(threads) > limits["processes"]:
            return TOO_MANY_PROCESSES
        if is_memory_over(ids, limits["memory_bytes"]):
            return OUT_OF_MEMORY
        if status is not None:
            return status
        if any(inodes_in(folder) > limits["files"] for folder in SCRATCH_FOLDERS):
            return DISK_FULL
        # A lone thread cannot use more than one CPU, and is quicker if it may move to an idle one.
        if limits["pins_cpu"] and len(threads) > 1:
            cpu = current_cpu() if cpu is None else cpu
            for thread in threads:
                with suppress(OSError):
                    os.sched_setaffinity(thread, [cpu])
    return TIMED_OUT


def current_cpu() -> int:
    return int(read("/proc/self/stat").rpartition(b")")[2].split()[36])


def reap(child: int) -> int | None:
    """Orphans come to the first process, so the child is not the only one to end here."""
    while True:
        ended, status = os.waitpid(-1, os.WNOHANG)
        if ended == 0:
            return None
        if ended == child and os.WIFEXITED(status):
            return os.WEXITSTATUS(status)
        if ended == child:
            return OUT_OF_MEMORY if os.WTERMSIG(status) == signal.SIGKILL else 128 + os.WTERMSIG(status)


def is_memory_over(ids: list[str], most: int) -> bool:
    kilobytes = (most - sum(bytes_in(folder) for folder in SCRATCH_FOLDERS)) // 1024
    if total(ids, "status", b"RssAnon:", b"RssShmem:", b"VmSwap:") <= kilobytes:
        return False
    # Forked processes share pages, which only this slower count divides between them.
    shares = (
        total([one], "smaps_rollup", b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")
        or total([one], "status", b"RssAnon:", b"RssShmem:", b"VmSwap:")
        for one in ids
    )
    return sum(shares) > kilobytes


def watch_disk(allowed: tuple[int, int]) -> None:
    try:
        began = time.thread_time()
        while not is_disk_over(allowed):
            # Counting many files must not take the code's share of the CPU.
            time.sleep(max(DISK_PAUSE, 4 * (time.thread_time() - began)))
            began = time.thread_time()
    finally:
        os._exit(DISK_FULL)


def is_disk_over(allowed: tuple[int, int]) -> bool:
    try:
        size, count = disk_use(strict=True)
    except OSError:
        return True
    return size + sum(deleted_open_files().values()) > allowed[0] or count > allowed[1]


def disk_use(strict: bool) -> tuple[int, int]:
    """The workspace's bytes and files, without the attachments. If `strict`, a folder that hides is an error."""
    size, count, folders = 0, 0, [WORKSPACE]
    while folders:
        try:
            for entry in entries(folders.pop()):
                with suppress(FileNotFoundError, NotADirectoryError):
                    found = entry.stat(follow_symlinks=False)
                    size, count = size + room_taken(found), count + 1
                    if entry.is_dir(follow_symlinks=False) and entry.path != UPLOADS:
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            if strict:
                raise
    return size, count


def room_taken(file: os.stat_result) -> int:
    """A file system adds index blocks to a large file when it flushes it, seconds later. That is not growth."""
    return max(file.st_size, file.st_blocks * 512 - file.st_size // 100)


def entries(folder: str) -> Iterator[os.DirEntry]:
    if not os.access(folder, os.R_OK | os.X_OK):
        os.chmod(folder, 0o700)
    with os.scandir(folder) as found:
        yield from found


def deleted_open_files() -> dict[tuple[int, int], int]:
    sizes = {}
    for one in process_ids():
        for descriptor in names_in(f"/proc/{one}/fd"):
            with suppress(OSError):
                found = os.stat(f"/proc/{one}/fd/{descriptor}")
                if found.st_nlink == 0:
                    sizes[found.st_dev, found.st_ino] = found.st_blocks * 512
    return sizes


def process_ids() -> list[str]:
    return [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]


def total(ids: list[str], file: str, *fields: bytes) -> int:
    lines = (line for one in ids for line in read(f"/proc/{one}/{file}").split(b"\n"))
    return sum(int(line.split()[1]) for line in lines if line.startswith(fields))


def names_in(folder: str) -> list[str]:
    """Empty for a process that has just ended."""
    with suppress(OSError):
        return os.listdir(folder)
    return []


def read(path: str) -> bytes:
    """Empty for a process that has just ended."""
    with suppress(OSError), open(path, "rb") as file:
        return file.read()
    return b""


def bytes_in(mount: str) -> int:
    space = os.statvfs(mount)
    return (space.f_blocks - space.f_bfree) * space.f_frsize


def inodes_in(mount: str) -> int:
    space = os.statvfs(mount)
    return space.f_files - space.f_ffree


main()
