//! Gathers a puzzle's distinct solutions in a Rust vector, through the C API.
//! Build it with: rustc --edition 2021 list_solutions.rs $(pkg-config --libs edgematch_c)
use std::ffi::{c_void, CStr, CString};
use std::os::raw::{c_char, c_int};
use std::process::ExitCode;
use std::{env, ptr, slice};

type Handle = *mut c_void;
type BoardCallback = extern "C" fn(user: Handle, board: *const i16, length: usize) -> c_int;
const EDGEMATCH_CONTINUE: c_int = 0;

#[link(name = "edgematch_c")]
extern "C" {
    fn edgematch_puzzle_load(path: *const c_char, options: Handle, error: *mut Handle) -> Handle;
    fn edgematch_puzzle_free(puzzle: Handle);
    fn edgematch_solver_new(options: Handle, error: *mut Handle) -> Handle;
    fn edgematch_solver_free(solver: Handle);
    fn edgematch_solve(
        solver: Handle,
        puzzle: Handle,
        on_board: BoardCallback,
        user: Handle,
        options: Handle,
        error: *mut Handle,
    ) -> Handle;
    fn edgematch_result_free(result: Handle);
    fn edgematch_error_message(error: Handle) -> *const c_char;
    fn edgematch_error_clear(error: *mut Handle);
}

/// The piece and the turns of each square, row by row.
type Board = Vec<i16>;

extern "C" fn keep(user: Handle, board: *const i16, length: usize) -> c_int {
    // SAFETY: `user` is the vector in `solutions`, and callbacks never run two at once.
    unsafe { (*user.cast::<Vec<Board>>()).push(slice::from_raw_parts(board, length).to_vec()) };
    EDGEMATCH_CONTINUE
}

fn solutions(path: &CStr) -> Result<Vec<Board>, String> {
    let mut boards = Vec::new();
    let mut error = ptr::null_mut();
    let defaults = ptr::null_mut();
    // SAFETY: each handle is freed once, after its last use, and the message is copied before that.
    unsafe {
        let puzzle = edgematch_puzzle_load(path.as_ptr(), defaults, &mut error);
        let solver = edgematch_solver_new(defaults, &mut error);
        let user = ptr::addr_of_mut!(boards).cast();
        edgematch_result_free(edgematch_solve(solver, puzzle, keep, user, defaults, &mut error));
        edgematch_solver_free(solver);
        edgematch_puzzle_free(puzzle);
        if error.is_null() {
            return Ok(boards);
        }
        let message = CStr::from_ptr(edgematch_error_message(error)).to_string_lossy().into_owned();
        edgematch_error_clear(&mut error);
        Err(message)
    }
}

fn main() -> ExitCode {
    let path = env::args().nth(1).and_then(|path| CString::new(path).ok());
    match path.ok_or_else(|| "usage: list_solutions PUZZLE".to_owned()).and_then(|path| solutions(&path)) {
        Ok(boards) => {
            println!("{} distinct solutions", boards.len());
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
