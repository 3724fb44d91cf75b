struct Shape {
  string name() { return "shape"; }
  float area() { return 0.0; }
  void show() { print(this.name()); print(this.area()); }
}

struct Square : Shape {
  float side;
  string name() { return "square"; }
  float area() { return this.side * this.side; }
}

struct Cube : Square {
  float area() { return 6.0 * this.side * this.side; }
  Shape grown() { this.side = this.side + 1.0; return this; }
}

int main() {
  Square square = new Square();
  square.side = 1.5;
  Cube cube = new Cube();
  cube.side = 1.0;
  Shape[] shapes = new Shape[3];
  shapes[0] = new Shape();
  shapes[1] = square;
  shapes[2] = cube.grown();
  int i = 0;
  while (i < shapes.length) { shapes[i].show(); i = i + 1; }
}
