mod flaky;
mod pretend;
mod steady;
