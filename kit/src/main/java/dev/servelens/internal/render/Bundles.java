package dev.servelens.internal.render;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** The message bundles of one language, each loaded when a key first needs it. */
final class Bundles {
  private final String language;
  private final Map<String, Properties> loaded = new ConcurrentHashMap<>();

  Bundles(String language) {
    this.language = language;
  }

  Optional<String> pattern(String key) {
    String area = key.substring(0, Math.max(0, key.indexOf('.')));
    return Optional.ofNullable(loaded.computeIfAbsent(area, this::load).getProperty(key));
  }

  private Properties load(String area) {
    Properties bundle = new Properties();
    try (InputStream in =
        Bundles.class.getResourceAsStream(
            "/dev/servelens/messages/" + area + "_" + language + ".properties")) {
      if (in != null) {
        bundle.load(new InputStreamReader(in, StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bundle;
  }
}
