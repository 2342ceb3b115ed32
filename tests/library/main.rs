//! The public interface, as a program that embeds it sees it. These tests need none of the tools.

mod engine;
mod levels;
mod pgn;
mod serve;
