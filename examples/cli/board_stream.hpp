#pragma once

#include <atomic>
#include <future>

#include "output.hpp"

namespace cli {

/// Prints boards one by one, so that they need not fit in memory. Under `--json` they begin the one object.
class BoardStream {
 public:
  /// How a whole board is printed without `--json`. A block is always a line of tokens.
  enum class Style { picture, url, line };

  /// Under `--json`, the boards are the list of this key.
  BoardStream(const Console& console, Style style, std::string key = "boards")
      : json_(console.json), style_(style), key_(std::move(key)) {}

  /// Of a region, it shows the rectangle around it. The puzzle and the region must be the same in every call.
  void print(const edgematch::Puzzle& puzzle, const std::vector<edgematch::Square>& region,
             const edgematch::Board& board);
  /// The first `most` of many blocks. They are written while the search goes on.
  void print(const edgematch::Problem& problem, const edgematch::BoardBatch& blocks, std::size_t most);
  /// Whether standard output has failed, as far as is known yet.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  /// Blocks and JSON are printed in large pieces. Call this before anything else goes to standard output.
  void flush();
  /// Ends the JSON object with the keys of `rest`, but for the boards' own.
  void close_json(Json rest);
  /// Keeps what is already printed valid JSON.
  void fail(const std::exception& error);

 private:
  void append(const edgematch::Board& board, std::string& text) const;
  /// Prints `unprinted_`, and gives it the memory of the text before.
  void print_in_background();

  bool json_;
  Style style_;
  std::string key_;
  bool started_ = false;
  std::optional<edgematch::BoardWriter> writer_;
  std::vector<std::string> unprinted_{""};
  std::vector<std::string> being_printed_{""};
  std::atomic<bool> has_failed_ = false;
  std::future<void> printing_;
};

}  // namespace cli
