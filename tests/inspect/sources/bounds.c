struct record { int id; char name[4]; int after; char rest[]; };
int table[10], grid[2][3];
struct record fixed;

int work(struct record *r, int i) {
  int local[4] = {0};
  int *end = &local[4];
  local[3] = local[i] + table[9] + r->rest[7] + (end - local);
  local[4] = 1;
  table[12] = 2;
  r->name[4] = 3;
  grid[i][3] = 4;
  end = &local[5];
  grid[2][0] = 5;
  return local[-1];
}
