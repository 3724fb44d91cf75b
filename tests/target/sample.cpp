// A little of each thing for which a back end has a default: constructors, sections, thread-locals, exceptions.

struct Counter {
  Counter();
  ~Counter();
  virtual int next();
};
Counter counter;
thread_local int depth = 3;
extern thread_local int shared_depth;
int table[20000];
const char *greeting = "hello";

__attribute__((constructor(200))) static void early() { table[1] = depth + shared_depth; }

template <typename T> __attribute__((noinline)) T twice(T x) { return x + x; }

double blend(double a, double b, long n) { return twice(a) * b + twice(n); }

void add(float *__restrict sums, const float *__restrict terms) {
  for (int i = 0; i < 8; i++) sums[i] += terms[i];
}

int choose(int n, short narrow) {
  switch (n) {
  case 0: return counter.next();
  case 1: return table[narrow];
  case 2: return __builtin_popcount(narrow);
  case 3: return __builtin_memcmp(table, greeting, narrow) == 0;
  case 4: return depth++;
  default: __builtin_unreachable();
  }
}

int guarded() {
  Counter local;
  return local.next();
}
