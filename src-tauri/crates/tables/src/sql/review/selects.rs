//! Goes through a SELECT's clauses, and finds the columns of its result.

use footnote_protocol::Result;
use syntaqlite::nodes::{
    CompoundSelect, CteDefinition, Expr, ExprList, FrameType, JoinClause, JoinType, LimitClause, Name, OrderByList,
    ResultColumn, Select, SelectStmt, SortOrder, TableRef, TableSource, ValuesClause, WindowDef,
};

use super::Review;
use super::divisions::{Use, Wish, spelling};
use super::expressions::{Term, listed};
use super::scopes::{Field, Relation, Scope, is_named};
use super::shape::{Kind, Shape};
use crate::names::{quoted, string};
use crate::sql::guards::{BY_TIME, BY_VALUE, DESCENDING_KEY, SORT_KEY};

impl<'a> Review<'a> {
    pub(super) fn select(&mut self, select: Option<Select<'a>>) -> Result<Relation> {
        match select.ok_or_else(|| self.incomplete())? {
            Select::SelectStmt(select) => self.simple(select),
            Select::CompoundSelect(select) => self.compound(select, None),
            Select::ValuesClause(values) => self.values(values),
            Select::WithClause(with) => {
                let outer = self.scopes.defined.len();
                for definition in with.ctes().iter().flat_map(|list| list.iter()) {
                    let result = match definition.select() {
                        Some(Select::CompoundSelect(select)) => self.compound(select, Some(definition))?,
                        other => self.select(other)?,
                    };
                    self.scopes.defined.push(as_defined(result, definition));
                }
                let result = self.select(with.select());
                self.scopes.defined.truncate(outer);
                result
            }
        }
    }

    fn simple(&mut self, select: SelectStmt<'a>) -> Result<Relation> {
        self.scopes.nested.push(Scope::default());
        let mut conditions = Vec::new();
        self.add_source(select.from_clause(), &mut conditions)?;
        let mut result = Relation { is_known: true, ..Relation::default() };
        for column in select.columns().iter().flat_map(|list| list.iter()) {
            self.add_column(column, &mut result)?;
        }
        self.scope().result = result.clone();
        for condition in conditions.into_iter().chain(select.where_clause()).chain(select.having()) {
            self.term(Some(condition))?;
        }
        for key in listed(select.groupby()) {
            let term = self.term(Some(key))?;
            let shape = self.numbered(&term, &result).map_or(&term.shape, |field| &field.shape);
            self.divisions.note(&shape.divisions, Use::Grouped);
        }
        for window in select.window_clause().iter().flat_map(|list| list.iter()) {
            self.window(window.window_def())?;
        }
        self.order(select.orderby(), &result)?;
        self.limit(select.limit_clause())?;
        self.scopes.nested.pop();
        Ok(result)
    }

    /// The later arms may read the table that `definition` defines, and so get its columns from the first arm.
    fn compound(&mut self, select: CompoundSelect<'a>, definition: Option<CteDefinition<'a>>) -> Result<Relation> {
        let (mut first, mut later) = (select.left(), vec![select.right()]);
        while let Some(Select::CompoundSelect(earlier)) = first {
            later.push(earlier.right());
            first = earlier.left();
        }
        let (mut result, outer) = (self.select(first)?, self.scopes.defined.len());
        if let Some(definition) = definition {
            let mut so_far = as_defined(result.clone(), definition);
            for field in &mut so_far.fields {
                field.shape = Shape::of(if field.shape.kind.is_number() { Kind::Number } else { field.shape.kind });
            }
            self.scopes.defined.push(so_far);
        }
        for arm in later.into_iter().rev() {
            result = united(result, self.select(arm)?);
        }
        self.scopes.defined.truncate(outer);
        self.order_compound(select.orderby(), &result)?;
        self.limit(select.limit_clause())?;
        Ok(result)
    }

    fn values(&mut self, values: ValuesClause<'a>) -> Result<Relation> {
        let mut rows = Vec::new();
        for row in values.rows().iter().flat_map(|list| list.iter()) {
            let terms = (1..).zip(self.terms(Some(row))?);
            let field = |(number, term): (usize, Term)| {
                Field::new(&format!("column{number}"), Shape { is_constant: false, ..term.shape })
            };
            rows.push(Relation { name: String::new(), fields: terms.map(field).collect(), is_known: true });
        }
        Ok(rows.into_iter().reduce(united).unwrap_or_default())
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.nested.last_mut().expect("a SELECT has pushed its scope")
    }

    /// A join's condition may name any table of the FROM clause, so it waits in `conditions`.
    fn add_source(&mut self, source: Option<TableSource<'a>>, conditions: &mut Vec<Expr<'a>>) -> Result<()> {
        let (relation, alias) = match source {
            None => return Ok(()),
            Some(TableSource::JoinClause(join)) => return self.add_join(join, conditions),
            Some(TableSource::JoinPrefix(prefix)) => return self.add_source(prefix.source(), conditions),
            Some(TableSource::ParenTableSource(inner)) => return self.add_source(inner.source(), conditions),
            Some(TableSource::SubqueryTableSource(query)) => (self.select(query.select())?, query.alias()),
            Some(TableSource::TableRef(table)) => {
                conditions.extend(listed(table.args()));
                (self.table(table), table.alias())
            }
        };
        let name = name_of(alias).map_or(relation.name, String::from);
        self.scope().from.push(Relation { name, ..relation });
        Ok(())
    }

    fn table(&self, named: TableRef<'a>) -> Relation {
        let (name, may_be_defined) = (named.table_name(), named.schema().is_empty());
        let alias = name_of(named.alias()).unwrap_or(name);
        let defined = self.scopes.defined.iter().rfind(|table| may_be_defined && is_named(&table.name, name));
        let stored =
            || self.tables.iter().find(|table| is_named(&table.name, name)).map(|table| Relation::of(table, alias));
        defined.cloned().or_else(stored).unwrap_or_else(|| Relation { name: name.into(), ..Relation::default() })
    }

    fn add_join(&mut self, join: JoinClause<'a>, conditions: &mut Vec<Expr<'a>>) -> Result<()> {
        use JoinType::{NaturalCross, NaturalFull, NaturalInner, NaturalLeft, NaturalRight};
        self.add_source(join.left(), conditions)?;
        let left_count = self.scope().from.len();
        self.add_source(join.right(), conditions)?;
        conditions.extend(join.on_expr());
        let is_natural =
            matches!(join.join_type(), NaturalInner | NaturalLeft | NaturalRight | NaturalFull | NaturalCross);
        let using = column_names(join.using_columns());
        let (left, right) = self.scope().from.split_at_mut(left_count);
        for field in right.iter_mut().flat_map(|relation| &mut relation.fields) {
            field.is_joined_on |= using.iter().any(|name| is_named(&field.name, name))
                || (is_natural && left.iter().any(|relation| relation.field(&field.name).is_some()));
        }
        Ok(())
    }

    fn add_column(&mut self, column: ResultColumn<'a>, result: &mut Relation) -> Result<()> {
        if column.flags().star() {
            let written = &self.text[self.place(column.node_id())?];
            let table = written.rsplit_once('.').map(|(table, _)| table.trim().trim_matches(['"', '`', '[', ']']));
            for relation in self.scope().from.iter().filter(|r| table.is_none_or(|table| is_named(&r.name, table))) {
                let fields = relation.fields.iter().filter(|field| table.is_some() || !field.is_joined_on);
                result.fields.extend(fields.map(|field| Field::new(&field.name, field.shape.clone())));
                result.is_known &= relation.is_known;
            }
            return Ok(());
        }
        let term = self.term(column.expr())?;
        let name = match (name_of(column.alias()), term.bare) {
            (Some(alias), _) => {
                self.divisions.note_name(&term.shape.divisions, alias);
                alias
            }
            (None, Expr::ColumnRef(column)) => column.column(),
            (None, Expr::CollateExpr(_)) => "",
            (None, _) => {
                // A column with no alias is named by its text, which the review may change.
                let written = &self.text[term.place.clone()];
                self.edits.wrap(&term.place, "", &format!(" AS {}", quoted(written)));
                written
            }
        };
        result.fields.push(Field::new(name, Shape { is_constant: term.shape.kind == Kind::Null, ..term.shape }));
        Ok(())
    }

    /// The column that a term such as the 2 in `GROUP BY 2` stands for.
    fn numbered<'r>(&self, term: &Term, result: &'r Relation) -> Option<&'r Field> {
        let number: usize = self.text[term.place.clone()].parse().ok()?;
        result.fields.get(number.checked_sub(1)?)
    }

    pub(super) fn order(&mut self, keys: Option<OrderByList<'a>>, result: &Relation) -> Result<()> {
        for key in keys.iter().flat_map(|list| list.iter()) {
            let term = self.term(key.expr())?;
            let own_column = match term.bare {
                Expr::CollateExpr(_) => continue,
                Expr::ColumnRef(name) if name.table().is_empty() => result.field(name.column()),
                _ => self.numbered(&term, result),
            };
            let sort_key = if key.sort_order() == SortOrder::Desc { DESCENDING_KEY } else { SORT_KEY };
            match (own_column.map_or(&term.shape, |field| &field.shape), own_column) {
                (Shape { kind: Kind::DateTime, .. }, _) => self.collate(&term, BY_TIME),
                (Shape { is_mixed: true, .. }, Some(Field { name, .. })) if matches!(term.bare, Expr::Literal(_)) => {
                    self.edits.replace(term.place, &format!("{sort_key}({}, {})", quoted(name), string(name)));
                }
                (Shape { is_mixed: true, .. }, _) => self.guard(&term, sort_key),
                (Shape { kind: Kind::Text, .. }, _) => self.collate(&term, BY_VALUE),
                _ => {}
            }
        }
        Ok(())
    }

    /// Each key must be one of the columns. It becomes that column's number, since the review may change its text.
    fn order_compound(&mut self, keys: Option<OrderByList<'a>>, result: &Relation) -> Result<()> {
        for key in keys.iter().flat_map(|list| list.iter()).filter_map(|key| key.expr()) {
            let written = spelling(if let Expr::ColumnRef(name) = key { name.column() } else { self.written(key) });
            let mut fields = (1_usize..).zip(&result.fields).filter(|_| result.is_known);
            let found = fields.find(|(number, field)| [number.to_string(), spelling(&field.name)].contains(&written));
            let Some((number, field)) = found else { continue };
            let collation = match field.shape.kind {
                Kind::DateTime => format!(" COLLATE {BY_TIME}"),
                Kind::Text => format!(" COLLATE {BY_VALUE}"),
                _ => String::new(),
            };
            self.edits.replace(self.place(key.node_id())?, &format!("{number}{collation}"));
        }
        Ok(())
    }

    fn limit(&mut self, limit: Option<LimitClause<'a>>) -> Result<()> {
        for count in limit.iter().flat_map(|limit| [limit.limit(), limit.offset()]).flatten() {
            let count = self.term(Some(count))?;
            self.divisions.note(&count.shape.divisions, Use::Says(Wish::Whole));
        }
        Ok(())
    }

    pub(super) fn window(&mut self, window: Option<WindowDef<'a>>) -> Result<()> {
        let Some(window) = window else { return Ok(()) };
        for key in self.terms(window.partition_by())? {
            self.divisions.note(&key.shape.divisions, Use::Grouped);
        }
        let range = window.frame().filter(|frame| frame.frame_type() == FrameType::Range);
        let mut bounds = range.iter().flat_map(|frame| [frame.start_bound(), frame.end_bound()]).flatten();
        let Some(key) =
            window.orderby().and_then(|keys| keys.get(0)).filter(|_| bounds.any(|bound| bound.expr().is_some()))
        else {
            return self.order(window.orderby(), &Relation::default());
        };
        // `RANGE 30 PRECEDING` subtracts from the key, and from a date it means days.
        let mut key = self.term(key.expr())?;
        match key.shape.kind.is_moment() {
            true => self.edits.wrap(&key.place, "julianday(", ")"),
            false => self.need_number(&mut key),
        }
        Ok(())
    }
}

fn united(mut first: Relation, second: Relation) -> Relation {
    first.is_known &= second.is_known;
    let mut others = second.fields.into_iter().filter(|_| first.is_known).map(|field| field.shape);
    for field in &mut first.fields {
        field.shape = std::mem::take(&mut field.shape).or(others.next().unwrap_or_default());
    }
    first
}

fn as_defined(mut result: Relation, definition: CteDefinition<'_>) -> Relation {
    let names = column_names(definition.columns());
    if !names.is_empty() {
        let mut shapes = result.fields.into_iter().filter(|_| result.is_known).map(|field| field.shape);
        result.fields = names.iter().map(|name| Field::new(name, shapes.next().unwrap_or_default())).collect();
        result.is_known = true;
    }
    Relation { name: definition.cte_name().into(), ..result }
}

fn column_names<'a>(list: Option<ExprList<'a>>) -> Vec<&'a str> {
    let name = |item| if let Expr::ColumnRef(name) = item { Some(name.column()) } else { None };
    listed(list).into_iter().filter_map(name).collect()
}

fn name_of(name: Option<Name<'_>>) -> Option<&str> {
    if let Some(Name::IdentName(name)) = name { Some(name.source()) } else { None }
}
