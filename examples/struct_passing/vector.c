/* Small enough to travel in registers, where both floats share one on x86-64. */
struct point {
  float x, y;
};

/* Too large for x86-64's registers, so it is passed and returned through memory. */
struct vector {
  double x, y, z;
};

struct point project(struct vector v) {
  return (struct point){v.x / v.z, v.y / v.z};
}

struct vector unproject(struct point p, double z) {
  return (struct vector){p.x * z, p.y * z, z};
}
