package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.check.Validity;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** An invented study folder, read afresh for each question. */
record Folder(Path root) {
  Folder with(String name, String text) {
    Fixtures.write(root, name, text);
    return this;
  }

  Dataset read() {
    return Fixtures.load(root);
  }

  List<Object> runs(String column) {
    return Fixtures.column(Tables.named("runs", read()), column);
  }

  /** One setting of each run, as text; a dash where it is unknown. */
  List<String> setting(String name) {
    return read().runs().stream().map(run -> run.settings().text(name).orElse("-")).toList();
  }

  /** The sizes of the groups of repeats, the largest first. */
  List<Integer> repeats() {
    return read().runs().stream().collect(Collectors.groupingBy(RunIdentity::of)).values().stream()
        .map(List::size)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  List<String> findings() {
    return read().facts(Doubt.class).stream().map(Doubt::code).toList();
  }

  /** What the one finding with this code says. */
  String finding(String code) {
    List<Doubt> found =
        read().facts(Doubt.class).stream().filter(finding -> finding.code().equals(code)).toList();
    assertThat(found).as(code).hasSize(1);
    return Words.ENGLISH.text(found.get(0).message());
  }

  /** What the list of files says of one. */
  String note(String path) {
    return read().facts(InputFile.class).stream()
        .filter(file -> file.path().equals(path))
        .flatMap(file -> file.notes().stream())
        .map(Words.ENGLISH::text)
        .collect(Collectors.joining(" "));
  }

  /** With a bug report of this text. */
  Folder issue(String text) {
    return with("issue.md", "# It is slow\n\n" + text);
  }

  /** The codes of what {@code check} finds. */
  List<String> checks() {
    return Validity.of(read()).stream().map(Doubt::code).toList();
  }
}
