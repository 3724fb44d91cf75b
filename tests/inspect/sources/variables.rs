pub struct Point {
    pub x: u8,
    pub y: i64,
}

pub static mut TOTAL: u32 = 0;

#[inline(always)]
fn larger<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

#[inline(never)]
pub fn work(point: &Point, name: &str, cells: [u16; 5], call: fn(i32) -> bool) -> Option<i64> {
    let size = name.len() as i64;
    let size = larger(size, point.y) + larger(size, cells[1] as i64);
    call(point.x.into()).then_some(size)
}
