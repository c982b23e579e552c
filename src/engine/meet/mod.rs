//! The wins from a start to a finish, by meeting in the middle.

mod pagoda;
mod sieve;

pub(crate) use self::pagoda::pagoda_forbids;
pub(crate) use self::sieve::Sieve;
