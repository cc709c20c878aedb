package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.NameTemplate;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the numbers in a result's name as the script that wrote it meant them, unless some run
 * belies that.
 */
final class NamesByScript {
  private NamesByScript() {}

  static List<Fact> read(List<Fact> facts, Places places) {
    List<BenchRun> runs =
        Facts.of(BenchRun.class, facts).stream().filter(run -> !run.isWritten()).toList();
    Map<String, List<Settings>> said = new HashMap<>();
    for (NameTemplate template : Facts.of(NameTemplate.class, facts)) {
      Pattern pattern = pattern(template);
      Map<String, Settings> spelt = new HashMap<>();
      boolean belied = false;
      for (BenchRun run : runs) {
        Matcher name = pattern.matcher(places.of(run).stem());
        if (name.matches()) {
          Settings settings = settings(template, name);
          belied |= !Likeness.conflicts(settings, run.settings()).isEmpty();
          spelt.put(run.id(), settings);
        }
      }
      if (!belied) {
        spelt.forEach(
            (id, settings) -> said.computeIfAbsent(id, key -> new ArrayList<>()).add(settings));
      }
    }
    return said.isEmpty()
        ? facts
        : Facts.changing(
            BenchRun.class,
            facts,
            run -> {
              Settings.Builder settings = run.settings().toBuilder();
              Settings shared =
                  Declared.agreed(said.getOrDefault(run.id(), List.of()), any -> false);
              return run.withSettings(
                  settings
                      .merge(shared.only(name -> run.link() == null || !Setting.isOfServer(name)))
                      .build());
            });
  }

  private static Pattern pattern(NameTemplate template) {
    StringBuilder regex = new StringBuilder(Pattern.quote(template.texts().get(0)));
    for (int i = 0; i < template.settings().size(); i++) {
      regex
          .append(template.settings().get(i).isEmpty() ? "(.+?)" : "(\\d{1,9}+(?:\\.\\d{1,6})?)")
          .append(Pattern.quote(template.texts().get(i + 1)));
    }
    return Pattern.compile(regex.toString());
  }

  private static Settings settings(NameTemplate template, Matcher name) {
    Settings.Builder settings = Settings.builder();
    for (int i = 0; i < template.settings().size(); i++) {
      String setting = template.settings().get(i);
      if (Values.normalise(name.group(i + 1)) instanceof Number number
          && SettingValues.isPlausible(setting, number.doubleValue())) {
        settings.put(setting, number, Basis.PATH, template.origin());
      }
    }
    return settings.build();
  }
}
