//! Asks for memory in a way that the system may refuse, since a failed allocation aborts.

use crate::error::Error;

/// Kept free for the small allocations between one request and the next.
const SPARE: usize = 1 << 20;

/// Finds out whether so many bytes can be had, and gives them back.
pub fn ensure(bytes: usize) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve(bytes + SPARE).map_err(|_| Error::NoMemory)?;
    // The compiler would drop an allocation that nothing uses.
    std::hint::black_box(probe);
    Ok(())
}

/// For a collection of `len` items that grows in small allocations, of up to 200 bytes for each.
/// Now and then, it finds out whether the next few thousand will fit.
pub fn ensure_more(len: usize) -> Result<(), Error> {
    if len > 0 && len.is_multiple_of(4096) { ensure(0) } else { Ok(()) }
}

/// Makes room for `len` items in all, without touching it.
pub fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    let had = items.capacity();
    items.try_reserve(len.saturating_sub(items.len())).map_err(|_| Error::NoMemory)?;
    if items.capacity() > had { ensure(0) } else { Ok(()) }
}

/// Lengthens `items` to at least `len`.
#[inline(always)]
pub fn grow<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<(), Error> {
    #[cold]
    fn lengthen<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<(), Error> {
        reserve(items, len)?;
        items.resize(len, filler);
        Ok(())
    }
    if items.len() >= len { Ok(()) } else { lengthen(items, len, filler) }
}
