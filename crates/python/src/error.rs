//! The library's errors as Python's exceptions.

use std::panic::resume_unwind;

use pyo3::prelude::*;

pyo3::import_exception!(boolearn._error, Error);

/// Why some work failed. Unlike a conversion to `PyErr`, making one needs no interpreter.
pub enum Fault {
    Library(runner::Error),
    Python(PyErr),
}

impl From<runner::Error> for Fault {
    fn from(error: runner::Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Fault {
    fn from(exception: PyErr) -> Self {
        Self::Python(exception)
    }
}

impl Fault {
    /// A learner's exception comes back as itself, and any other error as `boolearn.Error`.
    pub fn into_exception(self, py: Python) -> PyErr {
        let error = match self {
            Self::Library(error) => error,
            Self::Python(exception) => return exception,
        };
        let runner::Error::Trial(failure) = error else {
            let message = error.render();
            return Error::new_err(message.strip_prefix("error: ").unwrap_or(&message).to_owned());
        };
        let place = failure.place();
        let exception = match failure.into_cause().downcast::<PyErr>() {
            Ok(exception) => *exception,
            Err(cause) => Error::new_err(cause.to_string()),
        };
        let noted = py
            .import("boolearn._error")
            .and_then(|module| module.call_method1("add_place", (exception.value(py), place)));
        noted.err().unwrap_or(exception)
    }
}

/// Ends the trial with a learner's exception, which the runner passes on.
pub fn fail_trial(exception: PyErr) -> ! {
    resume_unwind(Box::new(Box::new(exception) as runner::Cause))
}
