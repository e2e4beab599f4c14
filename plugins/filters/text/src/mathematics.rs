//! The standard library's functions are often off in the last digit here, where glibc's seldom are.

use drover_sdk::{Result, Value, bail, error};

fn number(value: &Value, filter: &str) -> Result<f64> {
    value
        .as_float()
        .ok_or_else(|| error!("{filter}() can only be used on numbers, not {}", value.type_name()))
}

pub fn logarithm(value: Value, base: Value) -> Result<f64> {
    let value = number(&value, "log")?;
    match (!base.is_null()).then(|| number(&base, "log")).transpose()? {
        base if value <= 0.0 || base.is_some_and(|base| base <= 0.0) => bail!("math domain error"),
        None => Ok(pxfm::f_log(value)),
        Some(1.0) => bail!("float division by zero"),
        Some(10.0) => Ok(pxfm::f_log10(value)),
        Some(base) => Ok(pxfm::f_log(value) / pxfm::f_log(base)),
    }
}

pub fn power(value: Value, exponent: Value) -> Result<f64> {
    raise(number(&value, "pow")?, number(&exponent, "pow")?)
}

pub fn root(value: Value, base: Value) -> Result<f64> {
    let value = number(&value, "root")?;
    match base.as_str().and_then(|text| text.trim().parse().ok()).map_or_else(|| number(&base, "root"), Ok)? {
        0.0 => bail!("float division by zero"),
        2.0 if value >= 0.0 => Ok(value.sqrt()),
        base => raise(value, 1.0 / base),
    }
}

fn raise(value: f64, exponent: f64) -> Result<f64> {
    match pxfm::f_pow(value, exponent) {
        result if result.is_finite() || !value.is_finite() || !exponent.is_finite() => Ok(result),
        _ => bail!("math domain error: {value} to the power {exponent} is not a finite real number"),
    }
}
