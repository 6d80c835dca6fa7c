// Counts of any size. Nearly all fit one word, so Boost is called only when a result overflows.
#include "edgematch/count.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <iterator>
#include <limits>
#include <ostream>

#include "edgematch/errors.hpp"
#include "model/random.hpp"
#include "model/text.hpp"

namespace edgematch {

using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Count::Wide {
  static Integer of(const Count& count) {
    std::vector<std::uint64_t> words{count.low_};
    for (const std::uint64_t word : count.high_) words.push_back(word);
    Integer value;
    import_bits(value, words.begin(), words.end(), 64, false);
    return value;
  }

  static Count narrowed(const Integer& value) {
    Count count;
    export_bits(value, std::back_inserter(count.high_), 64, false);
    count.low_ = count.high_.front();
    count.high_.erase(count.high_.begin());
    return count;
  }
};

Count Count::parse(std::string_view digits) {
  if (const auto small = detail::whole_number(digits)) return *small;
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError(detail::in_quotes(digits) + " is not a count");
  }
  // A leading zero would mean octal.
  return Wide::narrowed(Integer(std::string(digits.substr(digits.find_first_not_of('0')))));
}

std::string Count::to_string() const { return high_.empty() ? std::to_string(low_) : Wide::of(*this).str(); }

double Count::to_double() const {
  if (high_.empty()) return static_cast<double>(low_);
  return std::min(Wide::of(*this).convert_to<double>(), std::numeric_limits<double>::max());
}

std::optional<std::uint64_t> Count::to_uint64() const {
  return high_.empty() ? std::optional(low_) : std::nullopt;
}

Count& Count::operator+=(const Count& other) {
  if (high_.empty() && other.high_.empty() && other.low_ <= UINT64_MAX - low_) {
    low_ += other.low_;
    return *this;
  }
  return *this = Wide::narrowed(Wide::of(*this) + Wide::of(other));
}

Count& Count::operator-=(const Count& other) {
  if (other > *this) throw InputError("a count cannot be negative");
  return *this = Wide::narrowed(Wide::of(*this) - Wide::of(other));
}

Count& Count::operator*=(const Count& other) {
  if (high_.empty() && other.high_.empty() && (low_ == 0 || other.low_ <= UINT64_MAX / low_)) {
    low_ *= other.low_;
    return *this;
  }
  return *this = Wide::narrowed(Wide::of(*this) * Wide::of(other));
}

Count Count::divided_up(const Count& divisor) const {
  if (divisor == 0) throw InputError("a count cannot be divided by zero");
  return Wide::narrowed((Wide::of(*this) + Wide::of(divisor) - 1) / Wide::of(divisor));
}

std::strong_ordering operator<=>(const Count& left, const Count& right) {
  if (left.high_.size() != right.high_.size()) return left.high_.size() <=> right.high_.size();
  for (auto word = left.high_.size(); word-- > 0;) {
    if (left.high_[word] != right.high_[word]) return left.high_[word] <=> right.high_[word];
  }
  return left.low_ <=> right.low_;
}

std::function<Count()> detail::Random::counts_below(const Count& bound) {
  const boost::random::uniform_int_distribution<Integer> uniform(0, Integer(bound.to_string()) - 1);
  return [this, uniform] { return Count::parse(uniform(engine_).str()); };
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace edgematch
