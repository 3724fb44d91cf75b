struct point { int x, y; };
typedef struct { char tag; struct point at; } marker;
union number { int whole; float part; };
enum colour { red, green };

int counter;
static const volatile long limits[2][3] = {{1}};
const char *const *names;
int (*row)[4];
int *(*handlers[2])(const char *, ...);
void (*(*installer)(int, void (*)(int)))(void);
int (*unprototyped)();
struct { int a; } unnamed;
_Atomic(int) shared;
_Complex double wave;
float lanes __attribute__((vector_size(16)));
extern int elsewhere;
int use(const void *);

static inline int twice(int value) {
  int doubled = value * 2;
  return use(&doubled);
}

int work(struct point *restrict p, marker m, enum colour c, _Bool flag, int n) {
  static unsigned calls;
  int unused = 3;
  union number u = {n};
  char sized[n];
  for (int i = 0; i < n; i++) use(sized); for (int i = 0; i < n; i++) use("text");
  use(&calls), use((const void *)limits), use(&u);
  return twice(p->x) + twice(m.at.y) + c + flag + elsewhere;
}
