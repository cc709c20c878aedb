package dev.servelens.internal.read.bench;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A printed label taken apart: {@code Avg TTFT (ms)} has the name {@code avg_ttft} and the unit
 * {@code ms}. What stands in square brackets is dropped.
 */
public record PrintedLabel(String name, String unit) {
  private static final Pattern BRACKETED =
      Pattern.compile("\\((?<unit>[^()]{0,40}+)\\)|\\[[^\\[\\]]{0,40}+]");
  private static final Pattern BREAK = Pattern.compile("[^a-z0-9]++");

  public static PrintedLabel of(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    String unit = "";
    Matcher bracket = BRACKETED.matcher(lower);
    while (bracket.find()) {
      unit = Objects.requireNonNullElse(bracket.group("unit"), unit).strip();
    }
    return new PrintedLabel(
        BREAK.matcher(bracket.replaceAll(" ")).replaceAll(" ").strip().replace(' ', '_'), unit);
  }
}
