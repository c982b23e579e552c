//! The flag for each setting that the library's messages refer to.

use crate::Setting;

pub fn flag(setting: Setting) -> String {
    match setting {
        Setting::Boards => "`pegcount boards`".to_owned(),
        _ => format!("--{}", setting.keyword().replace('_', "-")),
    }
}

/// For another command than `report`: the flags that only `report` has come with its name.
pub fn flag_outside_report(setting: Setting) -> String {
    let is_of_report = matches!(setting, Setting::Tables | Setting::Totals | Setting::Wins);
    format!("{}{}", if is_of_report { "report " } else { "" }, flag(setting))
}
