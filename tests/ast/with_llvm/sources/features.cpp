// No headers, so that it compiles for any target.
namespace shapes {
struct Shape { virtual ~Shape(); virtual double area() const = 0; static inline int made = 0; };
struct Named { virtual const char *name() const { return "?"; } };
template <typename T, int Sides, typename... Rest> struct Regular final : Shape, virtual Named {
  T side;
  explicit Regular(T side) : side(side) { ++made; }
  double area() const override { return Sides * side * side; }
  const char *name() const override { return "regular"; }
};
enum class Kind : unsigned long long { none, all = ~0ull };
Shape::~Shape() { __atomic_fetch_sub(&made, 1, __ATOMIC_SEQ_CST); }
}
using namespace shapes;

struct Failure { int code; ~Failure(); };
void risky(Shape &, Kind);
thread_local Regular<int, 3> triangle(2);
double (Shape::*measure)() const = &Shape::area;

double guarded(float side) {
  static Regular<float, 4, char, long> once(side);
  try {
    Regular<double, 5> local(side);
    risky(local, Kind::all);
    if (side < 0) throw Failure{1};
    return [&](auto &&shape) { return (shape.*measure)() + triangle.area(); }(once);
  } catch (const Failure &failure) {
    return failure.code;
  } catch (...) {
    throw;
  }
}

const char *name_of(Shape *shape) noexcept {
  risky(*shape, Kind::none);
  auto named = dynamic_cast<Named *>(shape);
  return named ? named->name() : nullptr;
}

Shape *make(int side) { return new Regular<int, 6>(side); }
