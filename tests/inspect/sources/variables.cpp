namespace geometry {
struct Shape { virtual ~Shape(); int sides; int area(int scale) const; static int made; };
template <typename T> struct Box { T held; explicit Box(T first) : held(first) {} };
enum class Kind : char { round };
using Length = unsigned;
Length longest;
}
namespace { struct Hidden { int n; }; }
using namespace geometry;
int use(const void *);

int Shape::made;
int Shape::*field = &Shape::sides;
int (Shape::*method)(int) const = &Shape::area;
int (*nullary)();
Shape::~Shape() { int last = made--; use(&last); }
int Shape::area(int scale) const { return sides * scale; }

int work(const Shape &shape, Box<int> &&moved, int (&cells)[3], Kind kind, int) {
  static Hidden hidden;
  Box<const char *> box("text");
  auto add = [&](int more) { return more + cells[1]; };
  return use(&hidden) + use(&box) + add(moved.held) + shape.area(int(kind));
}
