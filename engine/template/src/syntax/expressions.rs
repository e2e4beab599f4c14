//! Rewrites minijinja's expressions as ours.

use drover_value::{Text, Value};
use minijinja::machinery::ast::{self, BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::value::ValueKind;

use super::statements::Rewriter;
use super::tree::{Argument, Expression};
use super::{Result, literal};
use crate::callables::Named;
use crate::object::{Arithmetic, Comparison};
use crate::{Callable, Mention};

impl Rewriter<'_> {
    pub fn expression(&mut self, expression: &Expr) -> Result<Expression> {
        self.nested(|this| this.rewrite(expression))
    }

    fn rewrite(&mut self, expression: &Expr) -> Result<Expression> {
        Ok(match expression {
            Expr::Const(constant) => self.constant(&constant.value)?,
            Expr::Var(variable) => match variable.id.strip_prefix(super::respell::HUGE_INTEGER) {
                Some(digits) => self.integer(digits)?,
                None => self.variable(variable.id),
            },
            Expr::List(list) => Expression::List(self.all(&list.items)?),
            Expr::Tuple(tuple) => Expression::Tuple(self.all(&tuple.items)?),
            Expr::Map(map) => {
                Expression::Dict(self.all(&map.keys)?.into_iter().zip(self.all(&map.values)?).collect())
            }
            Expr::GetAttr(access) => Expression::Attribute(self.boxed(&access.expr)?, access.name.into()),
            Expr::GetItem(access) => Expression::Item(self.pair(&access.expr, &access.subscript_expr)?),
            Expr::Slice(slice) => self.slice(slice)?,
            Expr::UnaryOp(operation) => match operation.op {
                UnaryOpKind::Not => Expression::Not(self.boxed(&operation.expr)?),
                UnaryOpKind::Neg => Expression::Negate(self.boxed(&operation.expr)?),
            },
            Expr::BinOp(operation) => self.binary(operation)?,
            Expr::Compare(chain) => {
                let first = self.boxed(&chain.expr)?;
                let rest =
                    chain.ops.iter().map(|link| Ok((comparison(&link.op), self.expression(&link.expr)?)));
                Expression::Compare(first, rest.collect::<Result<_>>()?)
            }
            Expr::IfExpr(choice) => self.branching(true, |this| this.choice(choice))?,
            Expr::Filter(filter) => {
                self.apply(Callable::Filter, filter.name, filter.expr.as_ref(), &filter.args)?
            }
            Expr::Test(test) => self.apply(Callable::Test, test.name, Some(&test.expr), &test.args)?,
            Expr::Call(call) => {
                let (callee, arguments) = (self.boxed(&call.expr)?, self.arguments(&call.args)?);
                self.mentioned.extend(Mention::of_calling(&callee, &arguments, self.line));
                Expression::Call(callee, arguments)
            }
        })
    }

    fn all(&mut self, expressions: &[Expr]) -> Result<Vec<Expression>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    fn boxed(&mut self, expression: &Expr) -> Result<Box<Expression>> {
        self.expression(expression).map(Box::new)
    }

    fn pair(&mut self, left: &Expr, right: &Expr) -> Result<Box<[Expression; 2]>> {
        Ok(Box::new([self.expression(left)?, self.expression(right)?]))
    }

    fn or(&mut self, expression: Option<&Expr>, absent: Expression) -> Result<Expression> {
        expression.map_or(Ok(absent), |expression| self.expression(expression))
    }

    fn variable(&mut self, name: &str) -> Expression {
        self.mentions.varargs |= name == "varargs";
        self.mentions.kwargs |= name == "kwargs";
        self.mentions.caller |= name == "caller";
        Expression::Name(name.into())
    }

    fn constant(&self, constant: &minijinja::Value) -> Result<Expression> {
        if let Some(masked) = constant.as_str() {
            return self.string(masked);
        }
        Ok(Expression::Constant(match constant.kind() {
            ValueKind::Bool => constant.is_true().into(),
            ValueKind::Number if constant.is_integer() => return self.integer(&constant.to_string()),
            ValueKind::Number => f64::try_from(constant.clone())?.into(),
            _ => Value::Null,
        }))
    }

    fn integer(&self, written: &str) -> Result<Expression> {
        let written = written.replace('_', "").to_ascii_lowercase();
        let mut bases = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)].into_iter();
        let number =
            bases.find_map(|(prefix, radix)| Value::parse_integer(written.strip_prefix(prefix)?, radix));
        number.map(Expression::Constant).ok_or_else(|| self.error("an integer is too large"))
    }

    fn string(&self, masked: &str) -> Result<Expression> {
        let mut text = literal::unmask(masked, &self.syntax.newline);
        if !self.keeps_backslashes {
            text = literal::unescape(&text).map_err(|message| self.error(message))?;
        }
        Ok(match text.contains("{{") || text.contains("{%") {
            true => Expression::Embedded { text: Text::from(text), now: self.evaluates_literals },
            false => Expression::Constant(text.into()),
        })
    }

    fn slice(&mut self, slice: &ast::Slice) -> Result<Expression> {
        let sequence = self.expression(&slice.expr)?;
        let mut bound = |bound: &Option<Expr>| self.or(bound.as_ref(), Expression::Constant(Value::Null));
        Ok(Expression::Slice(Box::new([
            sequence,
            bound(&slice.start)?,
            bound(&slice.stop)?,
            bound(&slice.step)?,
        ])))
    }

    fn choice(&mut self, choice: &ast::IfExpr) -> Result<Expression> {
        let [test, then] = *self.pair(&choice.test_expr, &choice.true_expr)?;
        Ok(Expression::Choose(Box::new([
            test,
            then,
            self.or(choice.false_expr.as_ref(), Expression::Blank)?,
        ])))
    }

    fn binary(&mut self, operation: &ast::BinOp) -> Result<Expression> {
        let operands = self.pair(&operation.left, &operation.right)?;
        let compare = |comparison, [left, right]: [Expression; 2]| {
            Expression::Compare(Box::new(left), vec![(comparison, right)])
        };
        Ok(match operation.op {
            BinOpKind::ScAnd => Expression::And(operands),
            BinOpKind::ScOr => Expression::Or(operands),
            BinOpKind::Concat => Expression::Concatenate(operands),
            BinOpKind::Add => Expression::Arithmetic(Arithmetic::Add, operands),
            BinOpKind::Sub => Expression::Arithmetic(Arithmetic::Subtract, operands),
            BinOpKind::Mul => Expression::Arithmetic(Arithmetic::Multiply, operands),
            BinOpKind::Div => Expression::Arithmetic(Arithmetic::Divide, operands),
            BinOpKind::FloorDiv => Expression::Arithmetic(Arithmetic::FloorDivide, operands),
            BinOpKind::Rem => Expression::Arithmetic(Arithmetic::Modulo, operands),
            BinOpKind::Pow => Expression::Arithmetic(Arithmetic::Power, operands),
            BinOpKind::Eq => compare(Comparison::Equal, *operands),
            BinOpKind::Ne => compare(Comparison::Unequal, *operands),
            BinOpKind::Lt => compare(Comparison::Less, *operands),
            BinOpKind::Lte => compare(Comparison::AtMost, *operands),
            BinOpKind::Gt => compare(Comparison::Greater, *operands),
            BinOpKind::Gte => compare(Comparison::AtLeast, *operands),
            BinOpKind::In => compare(Comparison::In, *operands),
        })
    }

    fn apply(
        &mut self,
        kind: Callable,
        name: &str,
        input: Option<&Expr>,
        arguments: &[CallArg],
    ) -> Result<Expression> {
        let input = Box::new(self.or(input, Expression::Captured)?);
        let name = name.replace(char::is_whitespace, "");
        let callable = Named::new(kind, &name);
        if callable.is_plugin()
            && !self.in_branch
            && !self.required.iter().any(|(known, _)| known.is_same(&callable))
        {
            self.required.push((callable.clone(), self.line));
        }
        let arguments = self.arguments(arguments)?;
        self.mentioned.extend(Mention::of_applying(kind, &name, &arguments, self.line));
        Ok(Expression::Apply { callable, input, arguments, in_branch: self.in_branch })
    }

    pub fn arguments(&mut self, arguments: &[CallArg]) -> Result<Vec<Argument>> {
        let rewrite = |argument: &CallArg| match argument {
            CallArg::Pos(value) => self.expression(value).map(Argument::Positional),
            CallArg::Kwarg(name, value) => Ok(Argument::Keyword((*name).into(), self.expression(value)?)),
            CallArg::PosSplat(value) => self.expression(value).map(Argument::Spread),
            CallArg::KwargSplat(value) => self.expression(value).map(Argument::SpreadKeywords),
        };
        arguments.iter().map(rewrite).collect()
    }
}

fn comparison(kind: &CompareOpKind) -> Comparison {
    match kind {
        CompareOpKind::Eq => Comparison::Equal,
        CompareOpKind::Ne => Comparison::Unequal,
        CompareOpKind::Lt => Comparison::Less,
        CompareOpKind::Lte => Comparison::AtMost,
        CompareOpKind::Gt => Comparison::Greater,
        CompareOpKind::Gte => Comparison::AtLeast,
        CompareOpKind::In => Comparison::In,
        CompareOpKind::NotIn => Comparison::NotIn,
    }
}
