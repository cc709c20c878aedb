package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.log.scan.Scan;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.Limits;
import dev.servelens.internal.source.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The parallel byte scan against the plain way: decode every line and try every rule on it. */
class FastPathTest {
  private static final List<String> NOISE =
      List.of(
          "",
          "INFO:     127.0.0.1:4711 - \"POST /v1/completions HTTP/1.1\" 200 OK",
          "加载中 ██▌ 40%",
          "x".repeat(700),
          "KV cache si",
          "Error");

  @Provide
  Arbitrary<String> logs() {
    List<String> messages = new ArrayList<>(Rules.ALL.stream().map(Rule::sampleLine).toList());
    IntStream.range(0, 8).forEach(copy -> messages.addAll(NOISE));
    return Combinators.combine(
            Arbitraries.of(
                "",
                " ",
                "ab",
                "é ",
                "\u001b[1;36m(APIServer pid=7)\u001b[0;0m ",
                "llm-1  | ",
                "\0\0\0",
                "Dec 31 23:59:58 box app[9]: "),
            Arbitraries.of(messages),
            Arbitraries.of("\n", "\n", "\r\n", "\r", "\u001b[0m\n"))
        .as((prefix, message, ending) -> prefix + message + ending)
        .list()
        .ofMaxSize(60)
        .flatMap(
            lines -> Arbitraries.of(messages).map(last -> "\n" + String.join("", lines) + last));
  }

  @Provide
  Arbitrary<Charset> charsets() {
    return Arbitraries.of(StandardCharsets.UTF_8, StandardCharsets.UTF_8, StandardCharsets.UTF_16);
  }

  @Property(tries = 300, seed = "20260309")
  void findsTheSameLinesAsTheReference(
      @ForAll("logs") String log,
      @ForAll("charsets") Charset charset,
      @ForAll @IntRange(min = 1, max = 900) int chunkBytes,
      @ForAll @IntRange(min = 1, max = 4) int threads)
      throws IOException {
    Source source = Source.of("server.log", log.getBytes(charset));

    assertThat(fastLines(source, new Scan.Plan(chunkBytes, 1, threads)))
        .isEqualTo(referenceLines(source));
  }

  /** A chunk is searched in blocks of 16 KiB, which only chunks as large as these cross. */
  @Property(tries = 40, seed = "20260311")
  void findsTheSameLinesInChunksOfManyBlocks(
      @ForAll("logs") String piece,
      @ForAll @IntRange(min = 16_000, max = 90_000) int chunkBytes,
      @ForAll @IntRange(min = 1, max = 4) int threads)
      throws IOException {
    Source source = Source.of("server.log", piece.repeat(120_000 / piece.length() + 1));

    assertThat(fastLines(source, new Scan.Plan(chunkBytes, 1, threads)))
        .isEqualTo(referenceLines(source));
  }

  @Test
  void aLineIsFoundWhereverABlockEndsInIt() throws IOException {
    String line = Logs.statistics("03-09 11:20:05", 1);
    for (int before = 0; before <= line.length(); before++) {
      int blanks = 16_384 - before;
      Source source = Source.of("server.log", "\n".repeat(blanks) + line + line);

      assertThat(fastLines(source, Scan.Plan.STANDARD))
          .extracting(found -> Integer.valueOf(found.substring(0, found.indexOf(' '))))
          .containsExactly(blanks + 1, blanks + 2);
    }
  }

  @Property(tries = 150, seed = "20260310")
  void givesTheSameStartsAsTheReference(
      @ForAll("logs") String log, @ForAll @IntRange(min = 1, max = 900) int chunkBytes)
      throws IOException {
    Source source = Source.of("server.log", log);
    Fold fold = new Fold(source, ZoneOffset.UTC, false);
    reference(source, fold::accept);
    StringBuilder tail = new StringBuilder();
    source.forEachLine(line -> tail.append(line.text()).append('\n'));

    assertThat(
            Logs.read(source, ReadOptions.DEFAULTS, new Scan.Plan(chunkBytes, 1, 2))
                .facts(Start.class)
                .stream()
                .map(Logs::describe))
        .containsExactlyElementsOf(
            fold.finish(tail.toString().lines().toList()).stream().map(Logs::describe).toList());
  }

  @Test
  void linesEndedOnlyByReturnsAreNumbered() {
    Start start =
        Logs.only((Logs.SERVING + Logs.statistics("03-09 11:20:05", 1)).replace('\n', '\r'));

    assertThat(start.samples().line(0)).isEqualTo(4);
  }

  @Test
  void aLineAboveTheLimitEndsTheFileAndKeepsWhatCameBefore() {
    byte[] log =
        (Logs.SERVING + "y".repeat(5000) + "\n" + Logs.BANNER).getBytes(StandardCharsets.UTF_8);
    Source source =
        new Source(
            "server.log", "server.log", Limits.DEFAULTS.with(Limits.Limit.LINE_BYTES, 1000)) {
          @Override
          public InputStream open() {
            return new ByteArrayInputStream(log);
          }
        };
    Sink sink = Logs.read(source, ReadOptions.DEFAULTS, Scan.Plan.STANDARD);

    assertThat(sink.facts(Start.class)).hasSize(1);
    assertThat(Words.ENGLISH.text(sink.notes().get(0))).contains("server.log:4", "line_bytes");
  }

  @Test
  void aFaultOnAnyThreadReachesTheCaller() throws IOException {
    Source source = Source.of("server.log", Logs.SERVING.repeat(200));
    Scan<String> scan =
        new Scan<>(
            source,
            Rules.LITERALS,
            (line, ids) -> line,
            (line, number) -> {
              if (number == 400) {
                throw new IllegalStateException("at 400");
              }
            });

    assertThatThrownBy(() -> scan.run(new Scan.Plan(100, 1, 4))).hasMessage("at 400");
  }

  private static List<String> fastLines(Source source, Scan.Plan plan) throws IOException {
    List<String> found = new ArrayList<>();
    new Scan<>(source, Rules.LITERALS, Rules::read, (hit, line) -> found.add(describe(hit, line)))
        .run(plan);
    return found;
  }

  private static List<String> referenceLines(Source source) throws IOException {
    List<String> found = new ArrayList<>();
    reference(source, (hit, line) -> found.add(describe(hit, line)));
    return found;
  }

  private static void reference(Source source, BiConsumer<Hit, Integer> action) throws IOException {
    BitSet every = new BitSet();
    every.set(0, Rules.ALL.size());
    source.forEachLine(
        line -> {
          Hit hit = Rules.read(line.text(), every);
          if (hit != null) {
            action.accept(hit, line.number());
          }
        });
  }

  private static String describe(Hit hit, int line) {
    return line + " " + hit.rule().name() + " " + hit.text();
  }

  @Test
  void theSearchPassesOverTheLineOfARequestThatWentWell() {
    assertThat(
            Rules.LITERALS.stopsIn(
                "INFO:     127.0.0.1:5 - \"POST /v1/chat/completions HTTP/1.1\" 200 OK\n"))
        .isFalse();
    assertThat(Rules.LITERALS.stopsIn("HTTP/1.1\" 500 Internal Server Error")).isTrue();
  }
}
