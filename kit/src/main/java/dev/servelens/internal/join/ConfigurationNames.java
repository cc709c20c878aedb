package dev.servelens.internal.join;

import dev.servelens.internal.core.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names configurations. */
final class ConfigurationNames {
  private ConfigurationNames() {}

  static Map<Map<String, Object>, String> of(List<Configuration> configs, Dataset data) {
    Map<Map<String, Object>, String> names = new HashMap<>();
    List<String> varying = Settings.varying(configs.stream().map(Configuration::settings).toList());
    for (Configuration config : configs) {
      String name = config.settings().only(varying::contains).toString();
      names.put(config.settings().values(), name.isEmpty() ? data.title() : name);
    }
    return names;
  }
}
