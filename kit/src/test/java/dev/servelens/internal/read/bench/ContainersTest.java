package dev.servelens.internal.read.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** One sweep gives the runs that it holds, in any layout, spelling and container. */
class ContainersTest {
  private static final String LEFT = Container.LEFT;
  private static final String UP = Container.UP;

  /** One way to write a name or a value, and what it means. */
  record Spelt(String text, String name, double value) {}

  /** A column of figures, whose cells may carry their unit. */
  record Measured(String header, String unit, String column, double factor) {}

  record Sweep(
      List<String> variants,
      String setting,
      List<Spelt> levels,
      String load,
      List<Integer> loads,
      List<Measured> columns,
      int seed) {
    /** Distinct figures, so that no row passes for a restatement of another. */
    String digits(int variant, int level, int at, int column) {
      return (11 + seed + 97 * at + 31 * level + 7 * variant + 300 * column)
          + "."
          + (1 + (seed + at) % 9);
    }

    List<String> figures(int variant, int level, int at) {
      return IntStream.range(0, columns.size())
          .mapToObj(column -> digits(variant, level, at, column) + columns.get(column).unit)
          .toList();
    }

    List<String> headers() {
      return columns.stream().map(Measured::header).toList();
    }

    List<Map<String, Object>> runs() {
      List<Map<String, Object>> runs = new ArrayList<>();
      for (int variant = 0; variant < variants.size(); variant++) {
        for (int level = 0; level < levels.size(); level++) {
          for (int at = 0; at < loads.size(); at++) {
            Map<String, Object> run =
                new TreeMap<>(
                    Map.of(
                        Setting.VARIANT,
                        variants.get(variant),
                        Setting.CONCURRENCY,
                        (long) loads.get(at),
                        levels.get(level).name,
                        (long) levels.get(level).value));
            for (int column = 0; column < columns.size(); column++) {
              run.put(
                  columns.get(column).column,
                  rounded(
                      Double.parseDouble(digits(variant, level, at, column))
                          * columns.get(column).factor));
            }
            runs.add(run);
          }
        }
      }
      return runs;
    }
  }

  enum Shaping {
    PLAIN,
    MERGED_DOWN,
    STACKED,
    SIDE_BY_SIDE,
    ON_ITS_SIDE
  }

  @Provide
  Arbitrary<Sweep> sweeps() {
    Arbitrary<Measured> speed =
        Arbitraries.of(
            new Measured("output_tps", "", "output_tps", 1),
            new Measured("Output throughput", " tok/s", "output_tps", 1),
            new Measured("输出吞吐量(tok/s)", "", "output_tps", 1),
            new Measured("Prefill tok/s", "", "input_tps", 1));
    Arbitrary<Measured> latency =
        Arbitraries.of(
            new Measured("TTFT p90 (ms)", "", "ttft_ms_p90", 1),
            new Measured("P99 E2E latency (s)", "", "e2e_ms_p99", 1000),
            new Measured("平均首token延迟", "ms", "ttft_ms", 1),
            new Measured("TPOT", " ms", "tpot_ms", 1));
    Arbitrary<Map.Entry<String, List<Spelt>>> setting =
        Arbitraries.of(
            List.of(
                Map.entry(
                    "context",
                    List.of(
                        new Spelt("4K", "arg.context", 4096),
                        new Spelt("32K", "arg.context", 32768))),
                Map.entry(
                    "max_num_seqs",
                    List.of(
                        new Spelt("64", "max_num_seqs", 64),
                        new Spelt("256", "max_num_seqs", 256))),
                Map.entry(
                    "输入长度",
                    List.of(
                        new Spelt("512", "input_len", 512), new Spelt("8k", "input_len", 8192)))));
    return Combinators.combine(
            Arbitraries.of(
                List.of(
                    List.of("eager", "graphs"),
                    List.of("before", "tuned", "wide"),
                    List.of("原版", "新版"))),
            setting,
            Arbitraries.of("Concurrency", "users", "并发数"),
            Arbitraries.of(1, 2, 8, 48, 100).set().ofMinSize(2).ofMaxSize(3),
            speed,
            latency,
            Arbitraries.integers().between(0, 500))
        .as(
            (variants, set, load, loads, first, second, seed) ->
                new Sweep(
                    variants,
                    set.getKey(),
                    set.getValue(),
                    load,
                    loads.stream().sorted().toList(),
                    List.of(first, second),
                    seed));
  }

  @Property(tries = 60, seed = "1")
  void everyContainerGivesTheRunsThatWereWritten(
      @ForAll("sweeps") Sweep sweep, @ForAll Shaping shaping) {
    for (Container container :
        shaping == Shaping.PLAIN ? List.of(Container.values()) : Container.FREE) {
      Read read = container.read(rows(sweep, shaping));
      assertThat(read.runs().stream().map(ContainersTest::shown))
          .as("%s", container)
          .containsExactlyInAnyOrderElementsOf(sweep.runs());
      assertThat(read.runs())
          .allMatch(
              run -> run.kind() == BenchRun.Kind.SUMMARY && run.status() == BenchRun.Status.OK);
      assertThat(read.file().status()).isEqualTo(InputFile.Status.READ);
    }
  }

  private static List<List<String>> rows(Sweep sweep, Shaping shaping) {
    List<List<String>> rows = new ArrayList<>();
    int variants = sweep.variants.size();
    List<String> keys = List.of(sweep.setting, sweep.load);
    if (shaping == Shaping.SIDE_BY_SIDE) {
      rows.add(row(keys, sweep.variants.stream().flatMap(name -> Stream.of(name, LEFT)).toList()));
      rows.add(
          row(
              List.of(UP, UP),
              sweep.variants.stream().flatMap(name -> sweep.headers().stream()).toList()));
    } else if (shaping != Shaping.STACKED) {
      rows.add(row(row(List.of("config"), keys), sweep.headers()));
    }
    for (int variant = 0; variant < (shaping == Shaping.SIDE_BY_SIDE ? 1 : variants); variant++) {
      String name = sweep.variants.get(variant);
      if (shaping == Shaping.STACKED) {
        rows.addAll(List.of(List.of(), List.of(name), row(keys, sweep.headers())));
      }
      for (int level = 0; level < sweep.levels.size(); level++) {
        for (int at = 0; at < sweep.loads.size(); at++) {
          boolean merged = shaping == Shaping.MERGED_DOWN;
          List<String> row =
              List.of(
                  merged && at > 0 ? UP : sweep.levels.get(level).text,
                  sweep.loads.get(at).toString());
          for (int side = variant;
              side < (shaping == Shaping.SIDE_BY_SIDE ? variants : variant + 1);
              side++) {
            row = row(row, sweep.figures(side, level, at));
          }
          rows.add(
              shaping == Shaping.STACKED || shaping == Shaping.SIDE_BY_SIDE
                  ? row
                  : row(List.of(merged && at + level > 0 ? UP : name), row));
        }
      }
    }
    return shaping != Shaping.ON_ITS_SIDE
        ? rows
        : IntStream.range(0, rows.get(0).size())
            .mapToObj(i -> rows.stream().map(row -> row.get(i)).toList())
            .toList();
  }

  private static List<String> row(List<String> left, List<String> right) {
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  private static Map<String, Object> shown(BenchRun run) {
    Map<String, Object> shown = new TreeMap<>(run.settings().values());
    run.figures().forEach(figure -> shown.put(figure.measure().column(), rounded(figure.value())));
    return shown;
  }

  private static double rounded(double value) {
    return Math.rint(value * 100) / 100;
  }
}
