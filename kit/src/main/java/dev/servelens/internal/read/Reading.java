package dev.servelens.internal.read;

import dev.servelens.internal.core.Fact;
import dev.servelens.internal.core.InputFile;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.read.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Reads every file under the paths given. */
public final class Reading {
  private Reading() {}

  /**
   * One path that the user gave.
   *
   * @param argument a file, a folder, an archive, or {@code -} for standard input
   * @param prefix what the paths within the study begin with: for a folder it is empty or ends in a
   *     slash, and for a file it is the file's whole path within the study
   */
  public record Root(String argument, String prefix, ReadOptions options) {}

  /** Told how far reading has come; called from any thread. */
  @FunctionalInterface
  public interface Progress {
    Progress NONE = (doneBytes, totalBytes) -> {};

    void reached(long doneBytes, long totalBytes);
  }

  /**
   * The facts of every file in path order, each file's led by its {@link InputFile}.
   *
   * @param excluded the output folder, which is never read
   */
  public static List<Fact> read(List<Root> roots, List<Path> excluded, Progress progress) {
    List<Fact> facts = new ArrayList<>();
    for (Root root : roots) {
      Path top = Path.of(root.argument());
      try (Stream<Path> files = Files.walk(top)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          facts.addAll(
              read(
                  new Source(
                      file.toString(),
                      root.prefix() + top.relativize(file),
                      root.options().limits()) {
                    @Override
                    public InputStream open() throws IOException {
                      InputStream in = Files.newInputStream(file);
                      return name().endsWith(".gz") ? new GZIPInputStream(in) : in;
                    }

                    @Override
                    public Optional<Path> plainFile() {
                      return name().endsWith(".gz") ? Optional.empty() : Optional.of(file);
                    }

                    @Override
                    public Charset charset() throws IOException {
                      return head().length > 1 && head()[0] == (byte) 0xff
                          ? StandardCharsets.UTF_16
                          : StandardCharsets.UTF_8;
                    }
                  },
                  root.options()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return facts;
  }

  /**
   * One source's facts, led by its {@link InputFile}. Sure readers are tried first, then the
   * unsure.
   */
  public static List<Fact> read(Source source, ReadOptions options) {
    Sink sink = new Sink();
    try {
      for (FormatReader.Claim wanted : List.of(FormatReader.Claim.SURE, FormatReader.Claim.MAYBE)) {
        for (FormatReader reader : Formats.READERS) {
          if (sink.formats().isEmpty() && reader.claim(source) == wanted) {
            sink = new Sink();
            reader.read(source, options, sink);
          }
        }
      }
    } catch (IOException e) {
      sink.damaged(source.origin(0), Message.verbatim(e.toString()));
    }
    InputFile.Status status =
        sink.isDamaged()
            ? InputFile.Status.PARTIAL
            : sink.formats().isEmpty() ? InputFile.Status.SKIPPED : InputFile.Status.READ;
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new InputFile(
            source.name(),
            source.path(),
            String.join("+", sink.formats()),
            status,
            sink.notes(),
            sink.unreadLines()));
    facts.addAll(sink.facts());
    return facts;
  }
}
