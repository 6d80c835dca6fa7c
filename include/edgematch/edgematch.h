/* The C API of edgematch. It is C99, and links with -ledgematch_c. docs/c.md lists the options.
 *
 * Errors: a call that can fail takes `error` last. On failure it returns NULL or a code other than
 * EDGEMATCH_OK, and sets `*error`, unless `error` is NULL. Start with `*error` NULL. While it is set, calls
 * do nothing and fail again, so one check can follow a row of calls.
 *
 * Ownership: you own what comes as a pointer to non-const, and release it with the function named for its
 * type. A pointer to const belongs to the handle that gave it, and lasts as long. No handle depends on
 * another, and arrays and text that you pass are copied. Functions that read or free a handle accept NULL,
 * and then give NULL or 0.
 *
 * Threads: any number may use a handle at once, so long as none changes or frees it. Only options change.
 *
 * Counts are decimal text, since they may need more than 64 bits. All text is UTF-8, paths too.
 *
 * A board is an array of 2 * width * height numbers: the piece and the turns of each square, row by row from
 * the top left. Pieces count from 1, and 0 is an empty square. Turns are clockwise quarters, 0 to 3. A
 * `length` is always the number of an array's elements. */
#ifndef EDGEMATCH_EDGEMATCH_H
#define EDGEMATCH_EDGEMATCH_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define EDGEMATCH_C_API __attribute__((visibility("default")))
#elif defined(EDGEMATCH_BUILDING_C_DLL)
#define EDGEMATCH_C_API __declspec(dllexport)
#else
#define EDGEMATCH_C_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Such as "0.2.0". */
EDGEMATCH_C_API const char* edgematch_version(void);

/* ---- Errors ---- */

typedef struct edgematch_error edgematch_error;

/** Later releases may add codes. */
typedef enum edgematch_code {
  EDGEMATCH_OK = 0,
  EDGEMATCH_ERROR_INPUT = 1,     /**< an argument, puzzle, board, option or ledger cannot be used */
  EDGEMATCH_ERROR_STORAGE = 2,   /**< a file cannot be written */
  EDGEMATCH_ERROR_DEVICE = 3,    /**< every device failed, hung or gave a wrong answer */
  EDGEMATCH_ERROR_NO_DEVICE = 4, /**< no device matches; the message says what to install */
  EDGEMATCH_ERROR_BUILD = 5,     /**< a kernel did not compile; the message has the log */
  EDGEMATCH_ERROR_MEMORY = 6,    /**< the host has too little */
  EDGEMATCH_ERROR_CALLBACK = 7,  /**< one of yours reported a failure */
  EDGEMATCH_ERROR_OVERFLOW = 8,  /**< a count does not fit in 64 bits */
  EDGEMATCH_ERROR_STOPPED = 9,   /**< a call was stopped that has no partial result */
  EDGEMATCH_ERROR_OTHER = 10
} edgematch_code;

EDGEMATCH_C_API edgematch_code edgematch_error_code(const edgematch_error* error);
EDGEMATCH_C_API const char* edgematch_error_message(const edgematch_error* error);
/** Frees `*error` and makes it NULL, so that it can be used again. */
EDGEMATCH_C_API void edgematch_error_clear(edgematch_error** error);

/** Reads a count, or fails with EDGEMATCH_ERROR_OVERFLOW. */
EDGEMATCH_C_API edgematch_code edgematch_count_to_uint64(const char* count, uint64_t* value,
                                                         edgematch_error** error);

/* ---- Callbacks ----
 * A search calls them on any thread, but never two at once. Their arguments last until they return. Each
 * returns one of these two. Any other value ends the call with EDGEMATCH_ERROR_CALLBACK. */

enum { EDGEMATCH_CONTINUE = 0, EDGEMATCH_STOP = 1 };

/** Only the library makes these, and later releases may add fields at the end. */
typedef struct edgematch_progress {
  double share_done; /**< an estimate, from 0 to 1; in a guided search, of the pass in hand */
  double seconds;
  double seconds_left;   /**< an estimate, or -1 */
  const char* nodes;     /**< so far */
  const char* solutions; /**< so far; "0" in `maximize` */
  int score;             /**< the best so far in `maximize`; otherwise 0 */
} edgematch_progress;

typedef int (*edgematch_progress_callback)(void* user, const edgematch_progress* progress);
typedef int (*edgematch_warning_callback)(void* user, const char* message);
typedef int (*edgematch_refusal_callback)(void* user, size_t index, const char* reason);
typedef int (*edgematch_board_callback)(void* user, const int16_t* board, size_t length);
typedef int (*edgematch_improvement_callback)(void* user, const int16_t* board, size_t length, int score);

/* ---- Stopping ---- */

typedef struct edgematch_stop edgematch_stop;

EDGEMATCH_C_API edgematch_stop* edgematch_stop_new(edgematch_error** error);
/** Stops every call, running or later, whose options have this. Any thread may do so, but no signal handler.
 */
EDGEMATCH_C_API void edgematch_stop_request(const edgematch_stop* stop);
EDGEMATCH_C_API void edgematch_stop_free(edgematch_stop* stop);

/* ---- Options ----
 * Wherever a call takes them, NULL means the defaults. A call refuses an option that is not its own, except
 * for callbacks and the stop. */

typedef struct edgematch_options edgematch_options;

EDGEMATCH_C_API edgematch_options* edgematch_options_new(edgematch_error** error);
EDGEMATCH_C_API void edgematch_options_free(edgematch_options* options);

/** Such as "region" and "A1:C3", or "time-limit" and "0.5". */
EDGEMATCH_C_API edgematch_code edgematch_options_set(edgematch_options* options, const char* name,
                                                     const char* value, edgematch_error** error);
EDGEMATCH_C_API edgematch_code edgematch_options_set_number(edgematch_options* options, const char* name,
                                                            double value, edgematch_error** error);
/** Pieces that a search may not place. */
EDGEMATCH_C_API edgematch_code edgematch_options_set_excluded(edgematch_options* options,
                                                              const int16_t* pieces, size_t length,
                                                              edgematch_error** error);
/** A whole or partial board for `maximize` to improve. */
EDGEMATCH_C_API edgematch_code edgematch_options_set_from(edgematch_options* options, const int16_t* board,
                                                          size_t length, edgematch_error** error);
/** Partial boards, one after another, from which a guided search goes on as one beam. */
EDGEMATCH_C_API edgematch_code edgematch_options_set_starts(edgematch_options* options, const int16_t* boards,
                                                            size_t length, edgematch_error** error);
/** Nats that a guided search adds to its merit: by row, column, piece and turns, the last changing fastest.
 */
EDGEMATCH_C_API edgematch_code edgematch_options_set_weights(edgematch_options* options,
                                                             const double* weights, size_t length,
                                                             edgematch_error** error);
EDGEMATCH_C_API edgematch_code edgematch_options_set_stop(edgematch_options* options,
                                                          const edgematch_stop* stop,
                                                          edgematch_error** error);
EDGEMATCH_C_API edgematch_code edgematch_options_on_progress(edgematch_options* options,
                                                             edgematch_progress_callback callback, void* user,
                                                             edgematch_error** error);
/** Hears of a guess about a file, a GPU that OpenCL does not show, a search that looks hopeless, a dropped
 * device, or a torn ledger. */
EDGEMATCH_C_API edgematch_code edgematch_options_on_warning(edgematch_options* options,
                                                            edgematch_warning_callback callback, void* user,
                                                            edgematch_error** error);
/** Hears of each board of `complete` whose pieces do not fit, and the rest go on. Without it, that is an
 * error. */
EDGEMATCH_C_API edgematch_code edgematch_options_on_refusal(edgematch_options* options,
                                                            edgematch_refusal_callback callback, void* user,
                                                            edgematch_error** error);

/** Gets each different board of `maximize` that reaches the option "keep-boards". */
EDGEMATCH_C_API edgematch_code edgematch_options_on_kept(edgematch_options* options,
                                                         edgematch_improvement_callback callback, void* user,
                                                         edgematch_error** error);

/* ---- Puzzles and boards ---- */

typedef struct edgematch_puzzle edgematch_puzzle;

/** Flags for `edgematch_puzzle_new`. */
enum {
  EDGEMATCH_NO_RIM = 1,   /**< any colour may face outwards, and colour 0 is like the others */
  EDGEMATCH_NO_TURNS = 2, /**< pieces keep the direction that they are listed in */
  EDGEMATCH_HALVES = 4    /**< colours are signed bytes, and 2 joins -2 */
};

/** The format is detected. */
EDGEMATCH_C_API edgematch_puzzle* edgematch_puzzle_load(const char* path, const edgematch_options* options,
                                                        edgematch_error** error);
EDGEMATCH_C_API edgematch_puzzle* edgematch_puzzle_parse(const char* bytes, size_t length,
                                                         const edgematch_options* options,
                                                         edgematch_error** error);
/** Four colours for each piece: up, right, down, left. Colour 0 is the rim. */
EDGEMATCH_C_API edgematch_puzzle* edgematch_puzzle_new(int width, int height, const uint8_t* colours,
                                                       size_t length, unsigned flags,
                                                       edgematch_error** error);
/** A copy whose hints are the pieces on this board. With a length of 0, it has none. */
EDGEMATCH_C_API edgematch_puzzle* edgematch_puzzle_with_hints(const edgematch_puzzle* puzzle,
                                                              const int16_t* board, size_t length,
                                                              edgematch_error** error);
/** A copy with one more rule: "allow A2:A15=5-40,139/2", "forbid B2=7", "side C1:C16.down=6,9" or "hint
 * B2=139". */
EDGEMATCH_C_API edgematch_puzzle* edgematch_puzzle_with_rule(const edgematch_puzzle* puzzle, const char* rule,
                                                             edgematch_error** error);
/** A puzzle that has a solution, the same on every platform. Unless its length is 0, `planted` gets that
 * board. */
EDGEMATCH_C_API edgematch_puzzle* edgematch_generate(int width, int height, int16_t* planted, size_t length,
                                                     const edgematch_options* options,
                                                     edgematch_error** error);
EDGEMATCH_C_API void edgematch_puzzle_free(edgematch_puzzle* puzzle);

EDGEMATCH_C_API int edgematch_puzzle_width(const edgematch_puzzle* puzzle);
EDGEMATCH_C_API int edgematch_puzzle_height(const edgematch_puzzle* puzzle);
EDGEMATCH_C_API size_t edgematch_puzzle_piece_count(const edgematch_puzzle* puzzle);
/** Four for each piece, as `edgematch_puzzle_new` takes them. */
EDGEMATCH_C_API const uint8_t* edgematch_puzzle_colours(const edgematch_puzzle* puzzle);
/** The length of each of its boards. */
EDGEMATCH_C_API size_t edgematch_puzzle_board_length(const edgematch_puzzle* puzzle);
/** A board with only the hints. */
EDGEMATCH_C_API const int16_t* edgematch_puzzle_hints(const edgematch_puzzle* puzzle);

/** Fills `board` from a file in any format. A square whose colours no piece has gets the piece INT16_MAX. */
EDGEMATCH_C_API edgematch_code edgematch_board_load(const edgematch_puzzle* puzzle, const char* path,
                                                    int16_t* board, size_t length,
                                                    const edgematch_options* options,
                                                    edgematch_error** error);
/** `format` is "tokens", "url", "json", "brendan" or "editor". Release it with `edgematch_text_free`. */
EDGEMATCH_C_API char* edgematch_board_format(const edgematch_puzzle* puzzle, const int16_t* board,
                                             size_t length, const char* format, edgematch_error** error);
/** The same for a puzzle. The format "json" holds everything. */
EDGEMATCH_C_API char* edgematch_puzzle_format(const edgematch_puzzle* puzzle, const char* format,
                                              edgematch_error** error);
EDGEMATCH_C_API void edgematch_text_free(char* text);

/** The length of its weights: four for each piece on each square. */
EDGEMATCH_C_API size_t edgematch_puzzle_weights_length(const edgematch_puzzle* puzzle);
/** Fills `weights` from a CSV file. */
EDGEMATCH_C_API edgematch_code edgematch_weights_load(const edgematch_puzzle* puzzle, const char* path,
                                                      double* weights, size_t length,
                                                      edgematch_error** error);

/* ---- Solvers ---- */

/** It keeps compiled kernels, so reuse one. Calls that overlap share its devices. */
typedef struct edgematch_solver edgematch_solver;

/** By default, on every GPU, or else on the CPU. */
EDGEMATCH_C_API edgematch_solver* edgematch_solver_new(const edgematch_options* options,
                                                       edgematch_error** error);
EDGEMATCH_C_API void edgematch_solver_free(edgematch_solver* solver);
/** Its devices. Like every function whose name ends in `json`, it has the keys of docs/program.md. */
EDGEMATCH_C_API const char* edgematch_solver_json(const edgematch_solver* solver);

/** As `edgematch_generate`, but a count has proved that the planted board is the only distinct solution. */
EDGEMATCH_C_API edgematch_puzzle* edgematch_generate_unique(edgematch_solver* solver, int width, int height,
                                                            int16_t* planted, size_t length,
                                                            const edgematch_options* options,
                                                            edgematch_error** error);

/* ---- Counting and solving ---- */

typedef struct edgematch_result edgematch_result;

/** A stop is no error. With any status but the first, the counts are lower bounds. */
typedef enum edgematch_status {
  EDGEMATCH_STATUS_COMPLETE = 1,
  EDGEMATCH_STATUS_TIME_LIMIT = 2,
  EDGEMATCH_STATUS_CANCELLED = 3,    /**< by the stop, or by a callback in the options */
  EDGEMATCH_STATUS_ENOUGH_FOUND = 4, /**< by the board callback */
  EDGEMATCH_STATUS_WIDTH = 5,        /**< a guided search finished its one pass */
  EDGEMATCH_STATUS_NO_RESULT = 0     /**< of NULL */
} edgematch_status;

EDGEMATCH_C_API edgematch_result* edgematch_count(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                                  const edgematch_options* options, edgematch_error** error);
/** Hands over one board for each distinct solution, in no fixed order. */
EDGEMATCH_C_API edgematch_result* edgematch_solve(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                                  edgematch_board_callback on_board, void* user,
                                                  const edgematch_options* options, edgematch_error** error);
/** Counts the solutions, and then hands over `size` that are drawn uniformly, so one may come twice. */
EDGEMATCH_C_API edgematch_result* edgematch_sample(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                                   uint64_t size, edgematch_board_callback on_board,
                                                   void* user, const edgematch_options* options,
                                                   edgematch_error** error);
/** Hands over the best partial boards that a guided search has at the option "depth", the best first. */
EDGEMATCH_C_API edgematch_result* edgematch_find_starts(edgematch_solver* solver,
                                                        const edgematch_puzzle* puzzle,
                                                        edgematch_board_callback on_board, void* user,
                                                        const edgematch_options* options,
                                                        edgematch_error** error);
EDGEMATCH_C_API void edgematch_result_free(edgematch_result* result);

EDGEMATCH_C_API edgematch_status edgematch_result_status(const edgematch_result* result);
/** 1 if the counts are complete and cover every unit, which those of a shard do not. */
EDGEMATCH_C_API int edgematch_result_is_whole(const edgematch_result* result);
/** The ways to put numbered, turned pieces on the region. */
EDGEMATCH_C_API const char* edgematch_result_solutions(const edgematch_result* result);
/** Solutions that look different, up to rotation. NULL for a region, or where some units do not tell. */
EDGEMATCH_C_API const char* edgematch_result_distinct(const edgematch_result* result);
EDGEMATCH_C_API const char* edgematch_result_nodes(const edgematch_result* result);
EDGEMATCH_C_API const char* edgematch_result_json(const edgematch_result* result);

/** Fills `weights` from the tally of a count of this puzzle, which had the option "tally". */
EDGEMATCH_C_API edgematch_code edgematch_result_weights(const edgematch_result* result,
                                                        const edgematch_puzzle* puzzle, double* weights,
                                                        size_t length, edgematch_error** error);

/* ---- Finishing partial boards ---- */

typedef struct edgematch_completions edgematch_completions;

/** `boards` holds any number of boards, one after another. They may fill different squares. */
EDGEMATCH_C_API edgematch_completions* edgematch_complete(edgematch_solver* solver,
                                                          const edgematch_puzzle* puzzle,
                                                          const int16_t* boards, size_t length,
                                                          const edgematch_options* options,
                                                          edgematch_error** error);
EDGEMATCH_C_API void edgematch_completions_free(edgematch_completions* completions);

/** The status, and the sums over the finished boards. */
EDGEMATCH_C_API const edgematch_result* edgematch_completions_total(const edgematch_completions* completions);
/** Exact, for the board at this place from 0. NULL if there is none, or it was refused or not finished. */
EDGEMATCH_C_API const char* edgematch_completions_solutions(const edgematch_completions* completions,
                                                            size_t index);
/** The solutions that were kept for it: at most the option "boards-each". */
EDGEMATCH_C_API size_t edgematch_completions_board_count(const edgematch_completions* completions,
                                                         size_t index);
/** Those boards, one after another, or NULL. */
EDGEMATCH_C_API const int16_t* edgematch_completions_boards(const edgematch_completions* completions,
                                                            size_t index);

/* ---- Best scores ---- */

typedef struct edgematch_best edgematch_best;

/** Always gives a board, even after a stop. It runs for 60 s by default. `on_improvement` may be NULL. */
EDGEMATCH_C_API edgematch_best* edgematch_maximize(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                                   edgematch_improvement_callback on_improvement, void* user,
                                                   const edgematch_options* options, edgematch_error** error);
EDGEMATCH_C_API void edgematch_best_free(edgematch_best* best);

EDGEMATCH_C_API const int16_t* edgematch_best_board(const edgematch_best* best);
/** Its matched joins. */
EDGEMATCH_C_API int edgematch_best_score(const edgematch_best* best);
/** Its pieces. */
EDGEMATCH_C_API int edgematch_best_placed(const edgematch_best* best);
/** 1 only if it is proved that none is better. */
EDGEMATCH_C_API int edgematch_best_is_optimal(const edgematch_best* best);
EDGEMATCH_C_API const char* edgematch_best_json(const edgematch_best* best);

/* ---- Estimating, with no device ---- */

typedef struct edgematch_estimation edgematch_estimation;

EDGEMATCH_C_API edgematch_estimation* edgematch_estimate(const edgematch_puzzle* puzzle,
                                                         const edgematch_options* options,
                                                         edgematch_error** error);
EDGEMATCH_C_API void edgematch_estimation_free(edgematch_estimation* estimation);

/** The sampled nodes of a count, and their standard error. */
EDGEMATCH_C_API double edgematch_estimation_nodes(const edgematch_estimation* estimation);
EDGEMATCH_C_API double edgematch_estimation_nodes_error(const edgematch_estimation* estimation);
/** 0 if no sample reached a full board, as is usual for hard puzzles. */
EDGEMATCH_C_API double edgematch_estimation_solutions(const edgematch_estimation* estimation);
/** By complex theory, which knows only how often each colour occurs. */
EDGEMATCH_C_API double edgematch_estimation_theory_solutions(const edgematch_estimation* estimation);
EDGEMATCH_C_API const char* edgematch_estimation_json(const edgematch_estimation* estimation);

/* ---- Ranking work units, with no device ---- */

typedef struct edgematch_ranking edgematch_ranking;

/** The units with the most expected solutions for each node, the best first: at most the option "keep". */
EDGEMATCH_C_API edgematch_ranking* edgematch_rank(const edgematch_puzzle* puzzle,
                                                  const edgematch_options* options, edgematch_error** error);
EDGEMATCH_C_API void edgematch_ranking_free(edgematch_ranking* ranking);

EDGEMATCH_C_API size_t edgematch_ranking_count(const edgematch_ranking* ranking);
/** These four are arrays, with a number or a board for each unit. Solutions and nodes are by complex theory.
 */
EDGEMATCH_C_API const uint64_t* edgematch_ranking_units(const edgematch_ranking* ranking);
EDGEMATCH_C_API const int16_t* edgematch_ranking_boards(const edgematch_ranking* ranking);
EDGEMATCH_C_API const double* edgematch_ranking_solutions(const edgematch_ranking* ranking);
EDGEMATCH_C_API const double* edgematch_ranking_nodes(const edgematch_ranking* ranking);
EDGEMATCH_C_API const char* edgematch_ranking_json(const edgematch_ranking* ranking);

/* ---- Merging ledgers, with no device ---- */

typedef struct edgematch_merged edgematch_merged;

/** Joins `count` ledgers of one search of any kind, and changes none. `on_board` may be NULL. It gets each
 * distinct solution that they hold, or else their best boards, until it returns EDGEMATCH_STOP. */
EDGEMATCH_C_API edgematch_merged* edgematch_merge(const char* const* paths, size_t count,
                                                  edgematch_board_callback on_board, void* user,
                                                  const edgematch_options* options, edgematch_error** error);
EDGEMATCH_C_API void edgematch_merged_free(edgematch_merged* merged);

EDGEMATCH_C_API const edgematch_puzzle* edgematch_merged_puzzle(const edgematch_merged* merged);
/** 1 if the counts are complete and cover every unit. Otherwise they are lower bounds. */
EDGEMATCH_C_API int edgematch_merged_is_whole(const edgematch_merged* merged);
/** These two are as a result's. They are NULL for the ledgers of `maximize`. */
EDGEMATCH_C_API const char* edgematch_merged_solutions(const edgematch_merged* merged);
EDGEMATCH_C_API const char* edgematch_merged_distinct(const edgematch_merged* merged);
EDGEMATCH_C_API const char* edgematch_merged_nodes(const edgematch_merged* merged);
/** For the ledgers of `maximize`, the best score. Otherwise 0. */
EDGEMATCH_C_API int edgematch_merged_score(const edgematch_merged* merged);
/** It lists missing units and conflicts, but no solutions. */
EDGEMATCH_C_API const char* edgematch_merged_json(const edgematch_merged* merged);

/* ---- Verifying, with no device ---- */

typedef struct edgematch_verdict edgematch_verdict;

/** Checks a whole or partial board. */
EDGEMATCH_C_API edgematch_verdict* edgematch_verify(const edgematch_puzzle* puzzle, const int16_t* board,
                                                    size_t length, edgematch_error** error);
EDGEMATCH_C_API void edgematch_verdict_free(edgematch_verdict* verdict);

/** 1 if it has real pieces, each at most once, the rim is right, and every rule is kept. */
EDGEMATCH_C_API int edgematch_verdict_is_valid(const edgematch_verdict* verdict);
/** 1 if it is also full, with every join matched and every hint held. */
EDGEMATCH_C_API int edgematch_verdict_is_solved(const edgematch_verdict* verdict);
/** Matched joins. */
EDGEMATCH_C_API int edgematch_verdict_score(const edgematch_verdict* verdict);
/** It lists each fault. */
EDGEMATCH_C_API const char* edgematch_verdict_json(const edgematch_verdict* verdict);

#ifdef __cplusplus
}
#endif

#endif
