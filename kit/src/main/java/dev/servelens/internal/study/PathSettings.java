package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Vocabulary;

/** Settings spelt in a path, as in {@code b512-np32/c8-r2.json}. A deeper name wins. */
public final class PathSettings {
  private PathSettings() {}

  public static Settings of(String path, Origin origin) {
    Settings.Builder settings = Settings.builder();
    for (String segment : path.split("/", -1)) {
      Vocabulary.stated(segment)
          .forEach((name, value) -> settings.put(name, value, Basis.PATH, origin));
    }
    return settings.build();
  }
}
