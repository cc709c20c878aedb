package dev.servelens;

import dev.servelens.internal.read.Additions;
import dev.servelens.internal.read.OwnFormat;
import dev.servelens.internal.read.OwnRule;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.shape.Derivation;
import dev.servelens.internal.shape.RunView;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.UserValues;
import dev.servelens.internal.vocabulary.Message;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What has been registered with one {@link StudyReader}. */
final class Registry {
  private final List<OwnFormat> formats = new ArrayList<>();
  private final List<OwnRule> rules = new ArrayList<>();
  private final List<UnaryOperator<Dataset>> metrics = new ArrayList<>();
  private final List<UnaryOperator<Dataset>> checks = new ArrayList<>();

  void format(String name, String glob, RunReader reader) {
    formats.add(
        new OwnFormat(
            name,
            new Glob(glob),
            lines -> {
              List<Map<String, Object>> rows = new ArrayList<>();
              reader.read(
                  lines,
                  (line, cells) -> {
                    Map<String, Object> row = new TreeMap<>(Map.of("line", line));
                    cells.forEach(
                        (column, value) ->
                            row.put(column, Objects.<Object>requireNonNullElse(value, "")));
                    rows.add(row);
                  });
              return rows;
            }));
  }

  void logRule(String name, String regex) {
    rules.add(
        ServelensException.guard(
            () -> new OwnRule(Derivation.nameIn(name), UserValues.pattern(regex))));
  }

  void metric(String name, ToDoubleFunction<Run> value) {
    ServelensException.guard(() -> Derivation.nameIn(name));
    metrics.add(data -> Derivation.of(data, name, run -> value.applyAsDouble(new Run(run)), false));
  }

  void check(String code, Severity severity, Predicate<Run> fails, Message text) {
    if (!code.matches("[a-z0-9_]+")) {
      throw new ServelensException(Message.of("shape.check.code").with("code", code));
    }
    checks.add(
        data -> {
          List<BenchRun> failing =
              data.runs().stream()
                  .filter(run -> fails.test(new Run(new RunView(data, run))))
                  .toList();
          Message message =
              Message.of("shape.check").with("text", text).with("count", failing.size());
          return failing.isEmpty()
              ? data
              : data.rewritten(
                  fact -> fact,
                  List.of(
                      Doubt.of(code, Doubt.Severity.valueOf(severity.name()), message)
                          .about(failing)),
                  data.wishes());
        });
  }

  Additions additions() {
    return new Additions(List.copyOf(formats), List.copyOf(rules));
  }

  /** The metrics come first, so that checks may name them. */
  Dataset applied(Dataset read) {
    Dataset data = read;
    for (UnaryOperator<Dataset> step : Stream.concat(metrics.stream(), checks.stream()).toList()) {
      data = step.apply(data);
    }
    return data;
  }

  /** The loader stays open, since an extension's classes load as they are needed. */
  static List<Extension> in(String jar) throws IOException {
    if (!new File(jar).exists()) {
      throw new ServelensException(Message.of("shape.jar.missing").with("file", jar));
    }
    ClassLoader loader =
        new URLClassLoader(
            new URL[] {new File(jar).toURI().toURL()}, Extension.class.getClassLoader());
    try {
      List<Extension> found =
          ServiceLoader.load(Extension.class, loader).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
      if (found.isEmpty()) {
        throw new ServelensException(Message.of("shape.jar.empty").with("file", jar));
      }
      return found;
    } catch (ServiceConfigurationError | LinkageError broken) {
      throw new ServelensException(
          Message.of("shape.jar.broken")
              .with("file", jar)
              .with("problem", String.valueOf(broken.getMessage())));
    }
  }
}
