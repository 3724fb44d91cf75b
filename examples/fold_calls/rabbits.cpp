#include <cstdio>
#include <stdexcept>
#include <vector>

// The optimiser cannot work this out, but the pass knows what it means.
extern "C" [[gnu::noinline]] long fibonacci(int n) noexcept { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

namespace {
struct Warren {
  int years;
  long pairs() const { return fibonacci(12 * years); }
};

long checked(long pairs) {
  if (pairs > 1000000)
    throw std::overflow_error("too many rabbits");
  return pairs;
}
} // namespace

int main(int count, char **) {
  // Three of the arguments become constants, once the methods are inlined.
  std::vector<long> pairs{Warren{1}.pairs(), Warren{2}.pairs(), Warren{count}.pairs(), Warren{3}.pairs()};
  try {
    for (long each : pairs)
      std::printf("%ld\n", checked(each));
  } catch (const std::exception &error) {
    std::puts(error.what());
  }
}
