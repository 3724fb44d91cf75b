/* Too large for registers, so it is passed and returned through memory. */
struct vector {
  double x, y, z;
};

struct vector scale(struct vector v, double factor) {
  v.x *= factor;
  v.y *= factor;
  v.z *= factor;
  return v;
}
