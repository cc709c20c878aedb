package dev.servelens.internal.testing;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Reading;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.study.Facts;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;

/** Reads one file from memory, as a folder walk would. */
public final class Reads {
  private final List<Fact> facts;

  private Reads(List<Fact> facts) {
    this.facts = facts;
  }

  public static Reads of(String name, String text) {
    return of(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public static Reads of(String name, byte[] bytes) {
    return new Reads(Reading.read(Source.of(name, bytes), ReadOptions.DEFAULTS));
  }

  public InputFile file() {
    return (InputFile) facts.get(0);
  }

  /** The file's notes in English. */
  public String note() {
    return file().notes().stream().map(Words.ENGLISH::text).collect(Collectors.joining(" "));
  }

  public <T extends Fact> List<T> all(Class<T> type) {
    return Facts.of(type, facts);
  }
}
