package dev.servelens.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A study and its folder of updates, as a user of the command line has them. */
record Logbook(Path top) {
  Path study() {
    return top.resolve("study");
  }

  Path updates() {
    return top.resolve("updates");
  }

  Path folder(int number) {
    return updates().resolve(StoredUpdate.folderOf(number));
  }

  Fixtures.Outcome call(Path input, Object... flags) {
    return Fixtures.cli(
        Stream.concat(Stream.of("progress", input, "-o", updates()), Stream.of(flags)).toArray());
  }

  /** What the command printed, on one line. */
  String add(Object... flags) {
    return addOnly(study(), flags);
  }

  String addOnly(Path input, Object... flags) {
    Fixtures.Outcome outcome = call(input, flags);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return (outcome.out() + outcome.err()).replaceAll("\\s+", " ");
  }

  StoredUpdate update(int number) {
    try {
      return StoredUpdate.read(folder(number).resolve(StoredUpdate.JSON));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String headline(int number) {
    return Words.ENGLISH.text(update(number).headline());
  }

  List<String> standing(int number) {
    return update(number).held().stream()
        .filter(held -> held.lane().isPresent())
        .map(StoredUpdate.Held::name)
        .toList();
  }

  /** A file of the folder, without Markdown's backticks. */
  String text(String file) {
    try {
      return Files.readString(updates().resolve(file)).replace("`", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
