int[][] triangle(int rows) {
  int[][] all = new int[][rows];
  int i = 0;
  while (i < rows) {
    all[i] = new int[i + 1];
    all[i][0] = all[i][i] = 1;
    int j = 1;
    while (j < i) { all[i][j] = all[i - 1][j - 1] + all[i - 1][j]; j = j + 1; }
    i = i + 1;
  }
  return all;
}

int main() {
  int[][] t = triangle(11);
  print(t[10][5]);
  print(t[6].length);
  float[] halves = new float[2];
  halves[1] = 1.0 / 2.0;
  print(halves[0] + halves[1]);
  print(t);
}
