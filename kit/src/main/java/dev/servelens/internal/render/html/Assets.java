package dev.servelens.internal.render.html;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The style sheets and the script that go into pages. */
final class Assets {
  private Assets() {}

  static String read(String name) {
    try (InputStream in = Assets.class.getResourceAsStream("/dev/servelens/page/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
