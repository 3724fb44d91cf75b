/* Loops, pointers and bits that give LLVM's analyses something to find. */
struct point { int x, y; float weight; };
struct point points[64];
int table[100];
extern void use(void *);
extern int next(void);
extern int look(const int *) __attribute__((pure));

int fixed(void) { int sum = 0; for (int i = 0; i < 100; i++) sum += table[i] * next(); return sum; }
void strided(long *p, long n) { for (long i = 3; i < n; i += 4) p[i] = next(); }
void down(short *p, unsigned char n) { while (n--) *p++ = next(); }
long squares(int n) { long s = 0; for (int i = 0; i < n; i++) { s += i; use((void *)s); } return s; }
int find(int key, unsigned n) { for (unsigned i = 0; i < n && i < 100; i++) if (table[i] == key) return i; return -1; }
long length(const char *s, const char *end) { const char *p = s; while (p != end) use((void *)p++); return p - s; }
void forever(int c) { if (c) for (;;) next(); }
void both(unsigned long a, unsigned long b) { for (unsigned long i = 0; (i < a) && (i < b); i++) next(); }

void grid(float *restrict out, const float *restrict in, int rows, int columns) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c <= r && c < columns; c++) out[r * columns + c] = in[c * rows + r];
}

int fields(struct point *p, float *f, int i) {
  struct point local[2];
  use(local);
  local[1].y = p->x;
  *f = points[3].weight;
  points[i].y = look(&local[0].x);
  *(volatile long *)&local[1] = next();
  return ((volatile char *)local)[14] + p->y;
}

int clamp(int x, unsigned char k) {
  if (__builtin_expect(x < 0, 0)) return next();
  if (x < 50) { use(&table[x + 7]); return (x << 3 | 5) + k; }
  switch (x & 3) { case 0: return next() / 7; case 1: return k % 10 + next(); default: return x >> 4; }
}
