# Draws the Mandelbrot set.

extern putchard(code);

def unary-(x) 0 - x;
def binary> 10 (a b) b < a;
def binary& 6 (a b) if a then b else 0;
def binary: 1 (first second) second;   # one thing, then another

# How many steps of z <- z*z + c stay within 2 of the origin, up to `limit`.
def steps(cx cy limit)
  var x, y, count in
    (for i = 1, i < limit & x*x + y*y < 4 in
      var next = x*x - y*y + cx in
        y = 2*x*y + cy :
        x = next :
        count = i) :
    count;

def shade(count)
  if count > 199 then 35        # '#'
  else if count > 24 then 42    # '*'
  else if count > 11 then 43    # '+'
  else if count > 7 then 58     # ':'
  else if count > 4 then 46     # '.'
  else 32;

def draw(left top width height columns rows)
  for row = 0, row < rows in
    (for column = 0, column < columns in
      putchard(shade(steps(left + width * column / columns, top - height * row / rows, 200)))) :
    putchard(10);

draw(-2.2, 1.2, 3, 2.4, 77, 30);
