#include <stdio.h>

static int steps(long n) {
  int count = 0;
  while (n != 1) {
    if (n % 2)
      n = 3 * n + 1;
    else
      n /= 2;
    count++;
  }
  return count;
}

int main(void) { printf("%d steps\n", steps(27)); }
