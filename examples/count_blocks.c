/* Counts the ways to fill some squares, shows its progress, and prints the first such block. */
#include <edgematch/edgematch.h>
#include <stdio.h>

static int show_progress(void* user, const edgematch_progress* progress) {
  fprintf((FILE*)user, "%3.0f%%, %s nodes\n", 100 * progress->share_done, progress->nodes);
  return EDGEMATCH_CONTINUE;
}

static int show_warning(void* user, const char* message) {
  fprintf((FILE*)user, "%s\n", message);
  return EDGEMATCH_CONTINUE;
}

static int print_block(void* puzzle, const int16_t* board, size_t length) {
  char* text = edgematch_board_format(puzzle, board, length, "tokens", NULL);
  const int is_printed = text && fputs(text, stdout) != EOF;
  edgematch_text_free(text);
  return is_printed ? EDGEMATCH_STOP : -1;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: count_blocks PUZZLE A1:C3\n", stderr);
    return 2;
  }
  /* After a failure the later calls do nothing, so one check at the end will do. */
  edgematch_error* error = NULL;
  edgematch_puzzle* puzzle = edgematch_puzzle_load(argv[1], NULL, &error);
  edgematch_solver* solver = edgematch_solver_new(NULL, &error);
  edgematch_options* options = edgematch_options_new(&error);
  edgematch_options_set(options, "region", argv[2], &error);
  edgematch_options_set_number(options, "time-limit", 60, &error);
  edgematch_options_on_progress(options, show_progress, stderr, &error);
  edgematch_options_on_warning(options, show_warning, stderr, &error);

  edgematch_result_free(edgematch_solve(solver, puzzle, print_block, puzzle, options, &error));
  edgematch_result* result = edgematch_count(solver, puzzle, options, &error);
  if (result) {
    printf("%s %s blocks\n", edgematch_result_is_whole(result) ? "exactly" : "at least",
           edgematch_result_solutions(result));
  } else {
    fprintf(stderr, "%s\n", edgematch_error_message(error));
  }

  const int failed = error != NULL;
  edgematch_result_free(result);
  edgematch_options_free(options);
  edgematch_solver_free(solver);
  edgematch_puzzle_free(puzzle);
  edgematch_error_clear(&error);
  return failed;
}
