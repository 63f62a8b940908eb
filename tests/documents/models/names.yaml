# Each of `anywhere` becomes a schema, a property, an enum value, a discriminator's tag, a parameter
# and an operation id. Each of `tags` becomes a tag, and each of `descriptions` describes everything.
anywhere: [
  # Equal but for case or punctuation.
  item, Item, ITEM, _item, item_, $item, item-id, item_id, itemId, itemID, ItemId, item.id, item id,
  # No letters, or no name.
  '', ' ', _, __, '-', '*', '0', '1', '01', '1.5', '-1', '+1', <, <=, '%', '%41', 2fa,
  # Keywords.
  self, Self, crate, super, type, r#type, gen, async, fn, 'true', 'null', union, macro_rules,
  # Not Latin.
  größe, grosse, размер, 名前, 名字, שם, 🙂, 🙃, "e\u0301", é, "a\u200bb", "\u202eflipped",
  # Paths and code.
  ../../escaped, /etc/escaped, 'C:\escaped', con, 'a"b', 'a\b', "a\nb", "a\0b", '*/ x /*', '{x}', '`', '[a](b)',
  '"); compile_error!("injected', a&b=c,
  # The prelude's, the runtime's and the generated code's own.
  Option, Result, String, Vec, Box, Some, None, Ok, Err, Default, From, Into, Send, BTreeMap, Value, u8, str, std,
  Error, Client, Call, Reply, Response, Operation, OPERATION, PAGING, Param, Style, Limit, Part, Rate, Pages, Upload,
  Mock, Mockable, MOCKED, Timestamp, Nullable, Wire, wire, calls, models, serde_json, Pattern, Items, Required, Has, Unrecognized, A, D, S,
  additional_properties, additionalProperties, reader, key, map, other, visitor, value, body, with_value, NamesClient,
  # What clippy has opinions on.
  new, clone, next, len, into, try_into, from_str, to_string, into_iter, as_ref, is_empty, to_mut, foo, a_1_2, _1,
  LongAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLonger, LongAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerStill,
]
tags: [
  orders, Orders, ORDERS, order s, '', ' ', '*', 2fa, self, crate, type, mod, lib, main, con, NUL, Заказы, 订单, 🙂,
  ../../escaped, /etc/escaped, 'a"b', "a\nb", 'dep:serde', a/b, common, runtime, service, batch, webhook, calls, models,
  default, full, blocking, chrono, mock, mockable, middleware, axum, serde, serde_json, tokio, bytes, jiff, reqwest, std, u8, usize, i128, char, client,
  builder, clone, new, next, into, try_into, from_str, to_string, len, fmt, test, doc, clippy, rustfmt, LongAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLongerAndLonger,
]
descriptions:
  - "```\ncompile_error!(\"injected\");\n```"
  - "```rust,should_panic\nfn main() {}"
  - "````\n```\npanic!()\n````\n\n    panic!()\n\n> ```\n> panic!()"
  - "1. one\n\n       panic!()\n2. two\nlazy line\n   - inner\n         too far in\n\n> quoted\nlazily"
  - "*/ compile_error!(\"injected\"); /* \"] compile_error!(\"injected\"); #[doc = \""
  - "one\rcompile_error!(\"injected\");\u2028two\u0085three\0four\u202efive\u200bsix\ttab"
  - "[Vec], [`Missing`], [a](crate::missing), [b][c], [^note], ![d](e.png), <f@g>\n\n[c]: Missing"
  - "<script>alert(1)</script> <div><b>open <!-- comment <T as Trait>::X &lt;i&gt; &#96;&#96;&#96;"
  - "http://127.0.0.1/bare, (https://127.0.0.1/a_(b)) **https://127.0.0.1/b** `http://127.0.0.1/c` [http://127.0.0.1/d](http://127.0.0.1/d)"
  - "| a | b |\n|---|---|\n| `x|y` | [z] <br> ``` |\n\n# Safety\n\nTitle\n===\n\n- [ ] task\n- [x]: done\n-\n\n---"
  - "&#32;&#32;&#32;&#32;panic!()\n\n<pre>\n\n    panic!()\n</pre>\n\n\\~~~\n\n<p>~~~</p><p>1) x</p>"
  - "` unbalanced `` ['quoted'] \\"
  - "/ starts with a slash, and has fn main() {} and #[test]"
  - " \n\t\n"
