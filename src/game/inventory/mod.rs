//! What the hero carries: taking, dropping, wearing, finding and wishing.

mod carried_steps;
mod contents;
mod find_and_wish;
mod gear;
mod summary;
mod take_and_drop;

pub(crate) use carried_steps::{run_for_each_carried, run_for_one_carried};
pub(crate) use contents::{Inventory, InventoryLetter, NeverStacks};
pub(crate) use find_and_wish::{conjure_item, find_item, give_item, present, wish};
pub(crate) use gear::{equip, make_room_for, toggle_equipped};
pub(crate) use summary::{summarise_inventory, summary_of_inventory};
pub(crate) use take_and_drop::{
    choose_item_underfoot, drop_item, is_anything_underfoot, leave_inventory, stow, toss,
};
