package dev.servelens.internal.render;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.render.xlsx.Xlsx;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Decides which files may be replaced: those that servelens wrote, and nobody has changed since.
 */
final class OwnFiles {
  /** The files of one report are put in place, checked out or copied within this time. */
  private static final Duration TOGETHER = Duration.ofMinutes(1);

  private static final int OPENING_BYTES = 200;

  private OwnFiles() {}

  /** The content in the form by which it is later known as ours. */
  static AtomicFiles.Content sealed(String name, AtomicFiles.Content content) {
    Optional<Seal> seal = Seal.of(name);
    if (seal.isEmpty()) {
      return content;
    }
    return out -> {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      content.writeTo(bytes);
      out.write(seal.get().apply(bytes.toByteArray()));
    };
  }

  /** Writes files by their paths below a folder: all of them or, if one is in the way, none. */
  static void replace(Path folder, Map<String, AtomicFiles.Content> contents) throws IOException {
    contents.replaceAll(OwnFiles::sealed);
    requireReplaceable(contents.keySet().stream().map(folder::resolve).toList());
    try (AtomicFiles files = new AtomicFiles()) {
      files.stageAll(folder, contents);
      files.commit();
    }
  }

  /** Refuses, naming them all, if any of these places holds something that is not ours. */
  static void requireReplaceable(Collection<Path> targets) {
    refuse(
        targets.stream()
            .filter(file -> Files.exists(file, NOFOLLOW_LINKS) && !isOurs(file))
            .toList());
  }

  static void refuse(List<Path> inTheWay) {
    if (!inTheWay.isEmpty()) {
      throw new InputException(
          Message.of("stored.not_ours")
              .with("files", inTheWay.stream().map(Path::toString).sorted().toList()));
    }
  }

  /** A link is the user's own doing, and what cannot be read cannot be known as ours. */
  static boolean isOurs(Path file) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return false;
    }
    String name = String.valueOf(file.getFileName());
    try {
      Optional<Seal> seal = Seal.of(name);
      if (name.toLowerCase(Locale.ROOT).endsWith(".parquet")) {
        return OwnOutput.isOwnParquet(Source.of(name, Files.readAllBytes(file)));
      }
      if (seal.isEmpty()) {
        return name.toLowerCase(Locale.ROOT).endsWith(".xlsx")
            ? Xlsx.isUntouched(file)
            : isStoredReport(file);
      }
      byte[] bytes = Files.readAllBytes(file);
      if (seal.get().isOn(bytes)) {
        return seal.get().isUnbroken(bytes);
      }
      // Earlier versions sealed nothing.
      return switch (seal.get()) {
        case COMMENT -> Seal.COMMENT.fits(bytes) && !isChangedLater(file);
        case PNG -> Seal.PNG.fits(bytes) && isChartOfUnsealedReport(file);
        case PDF, ZIP -> false;
      };
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Its schema has no room for a seal. */
  private static boolean isStoredReport(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String opening = new String(in.readNBytes(OPENING_BYTES), StandardCharsets.UTF_8);
      return OwnOutput.isStoredReport(opening) && !isChangedLater(file);
    }
  }

  private static boolean isChartOfUnsealedReport(Path chart) throws IOException {
    Path report = chart.resolveSibling("..").resolve(ReportFiles.MARKDOWN);
    byte[] text = Files.readAllBytes(report);
    return Seal.COMMENT.fits(text)
        && !Seal.COMMENT.isOn(text)
        && new String(text, StandardCharsets.UTF_8).contains("/" + chart.getFileName())
        && !isNewer(chart, report);
  }

  /** Without a seal, an edit shows only in being later than the files written with this one. */
  private static boolean isChangedLater(Path file) throws IOException {
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    return isNewer(file, file.resolveSibling(stem + ".html"))
        || isNewer(file, file.resolveSibling(stem + ".json"));
  }

  private static boolean isNewer(Path file, Path other) throws IOException {
    return Files.exists(other)
        && Files.getLastModifiedTime(file)
            .toInstant()
            .isAfter(Files.getLastModifiedTime(other).toInstant().plus(TOGETHER));
  }
}
