#pragma once

#include "output.hpp"

namespace cli {

/// Prints boards one by one, so that they need not fit in memory. Under `--json` they begin the one object.
class BoardStream {
 public:
  /// How a whole board is printed without `--json`. A block is always a line of tokens.
  enum class Style { picture, url };

  BoardStream(const Console& console, Style style) : json_(console.json), style_(style) {}

  /// Of a region, it shows the rectangle around it. The puzzle and the region must be the same in every call.
  void print(const edgematch::Puzzle& puzzle, const std::vector<edgematch::Square>& region,
             const edgematch::Board& board);
  /// Blocks and JSON are printed in large pieces. Call this before anything else goes to standard output.
  void flush();
  /// Ends the JSON object with the keys of `rest`, but for any `boards` there.
  void close_json(Json rest);
  /// Keeps what is already printed valid JSON.
  void fail(const std::exception& error);

 private:
  bool json_;
  Style style_;
  bool started_ = false;
  std::optional<edgematch::BoardWriter> writer_;
  std::string unprinted_;
};

}  // namespace cli
