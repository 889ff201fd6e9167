//! What the controls say. Each field's label and meaning come from the scenario's table.

warren::phrases! {
    more_settings() = "More settings", "更多设置";
    not_set() = "Not set", "未设置";
    none() = "None", "无";
    choose() = "Choose…", "请选择…";
    add_another() = "Add another…", "再添加一个…";
    add_key() = "Another key", "再加一个键";
    add_row() = "Add a row", "添加一行";
    name() = "name", "名称";
    value() = "value", "值";
    part_of_row(table, row, part) = "{table}, row {row}, {part}", "{table}第 {row} 行的{part}";
    not_changed(field, why) = "{field} was not changed. {why}", "{field}未被修改。{why}";
    row_needs_a_name() = "Give the new row a name.", "请为新的一行填写名称。";
    unit_of(field) = "Unit of {field}", "{field}的单位";
}
