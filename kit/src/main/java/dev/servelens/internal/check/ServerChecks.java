package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.read.log.Relief;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a server's own log says of its end and of where its weights are. */
record ServerChecks(Dataset data, ServerView server) {
  Stream<Doubt> findings() {
    return Stream.of(
            failures(),
            counted("failure_not_shown", Start.UNSEEN_FAILURES),
            counted("server_errors", Start.TRACEBACKS),
            counted("request_errors", Start.REQUEST_ERRORS),
            counted("not_a_number", Start.NAN_LINES),
            silence(),
            offload())
        .flatMap(Function.identity());
  }

  /** A start that failed among others that served is a setting that was tried. */
  private Stream<Doubt> failures() {
    boolean nothingWorks = data.configurations().stream().noneMatch(ServerConfig::works);
    List<Doubt> found = new ArrayList<>();
    for (Start start : data.starts()) {
      Failure failure = start.failure();
      boolean crashed = start.outcome() == Start.Outcome.CRASHED;
      if (failure != null && !start.written() && (crashed || nothingWorks)) {
        boolean stalled = failure.kind() == Failure.Kind.STALLED;
        String code = stalled ? "server_stalled" : crashed ? "server_died" : "start_failed";
        Message seen =
            Message.of("validity." + code)
                .with("cause", failure.kind())
                .with("place", failure.origin());
        found.add(
            Doubt.of(code, Doubt.Severity.ERROR, stalled ? silent(start, seen) : seen)
                .advising(failure.advice())
                .at(failure.origin()));
      }
    }
    return found.stream();
  }

  /** Lines that tell of trouble, though of no end. */
  private Stream<Doubt> counted(String code, Metric lines) {
    Cases cases = new Cases(code, Doubt.Severity.WARNING);
    for (Start start : data.starts()) {
      String quote = start.figure(lines).map(Figure::definition).orElse("");
      Object quoted = quote.isEmpty() ? "" : Message.of("validity.quoted").with("line", quote);
      start
          .figure(lines)
          .ifPresent(
              count ->
                  cases.add(
                      List.of(),
                      count.value(),
                      Message.of("validity." + code)
                          .with("count", count.value())
                          .with("quoted", quoted),
                      List.of(count.origin())));
    }
    return cases.finding();
  }

  /** Too short a silence to be called a stall, in a log that ends with it. */
  private Stream<Doubt> silence() {
    Cases cases = new Cases("ends_silent", Doubt.Severity.WARNING);
    for (Start start : data.starts()) {
      if (start.failure() == null && server.runsOf(start).isEmpty()) {
        start
            .figure(Start.SILENT_S)
            .ifPresent(
                silence ->
                    cases.add(
                        List.of(),
                        silence.value(),
                        silent(start, Message.of("validity.ends_silent")),
                        List.of(silence.origin())));
      }
    }
    return cases.finding();
  }

  private static Message silent(Start start, Message opening) {
    Samples samples = start.samples();
    int last = samples.size() - 1;
    double seconds = start.value(Start.SILENT_S).orElse(0);
    boolean counted = last >= 0 && samples.value(Samples.Field.OUTPUT_TPS, last) == 0;
    Message held =
        counted
            ? Message.of("validity.silent.requests")
                .with("running", samples.value(Samples.Field.RUNNING, last))
                .with("waiting", samples.value(Samples.Field.WAITING, last))
            : Message.of("validity.silent.probe");
    return opening
        .with("held", held)
        .with(
            "span",
            seconds > 0
                ? Message.of("validity.silent.seconds").with("seconds", Math.rint(seconds))
                : Message.of("validity.silent.line"));
  }

  /** Where a study varies the number of layers on the GPU, that is the effect under test. */
  private Stream<Doubt> offload() {
    boolean swept =
        Stream.of("arg.n_gpu_layers", "arg.cpu_offload_gb", "arg.n_cpu_moe", "arg.override_tensor")
            .anyMatch(
                Settings.varying(data.whole().runs().stream().map(BenchRun::settings).toList())
                    ::contains);
    Cases cases = new Cases("cpu_offload", swept ? Doubt.Severity.INFO : Doubt.Severity.WARNING);
    for (Start start : data.starts()) {
      if (start.failure() == null || start.outcome() == Start.Outcome.CRASHED) {
        start.figure(Start.GPU_LAYERS).ifPresent(layers -> layers(start, layers, cases));
        start.figure(Start.HOST_SHARE).ifPresent(share -> onHost(start, share, cases));
        weights(start, cases);
        experts(start, cases);
      }
    }
    return cases.finding();
  }

  private void layers(Start start, Figure onGpu, Cases cases) {
    double all = start.value(Start.LAYERS).orElse(Double.NaN);
    if (onGpu.value() >= all) {
      return;
    }
    Relief relief = new Relief(start.settings());
    double share = onGpu.value() == 0 ? 1 : 1 - onGpu.value() / all;
    Message seen =
        onGpu.value() > 0
            ? Message.of("validity.cpu_offload")
                .with("gpu", onGpu.value())
                .with("cpu", all - onGpu.value())
                .with("share", share)
                .with("all", all)
                .with("remedy", relief.moreOnGpu())
            : Message.of(all > 0 ? "validity.cpu_offload.all" : "validity.cpu_offload.no_gpu")
                .with("all", all > 0 ? all : 0)
                .with("remedy", relief.anyOnGpu());
    cases.add(server.runsOf(start), share, seen, List.of(onGpu.origin()));
  }

  private void onHost(Start start, Figure share, Cases cases) {
    Relief relief = new Relief(start.settings());
    Message seen =
        Message.of("validity.cpu_offload.share")
            .with("share", share.value())
            .with("remedy", share.value() < 1 ? relief.moreOnGpu() : relief.anyOnGpu());
    cases.add(server.runsOf(start), share.value(), seen, List.of(share.origin()));
  }

  /** llama.cpp counts a layer as offloaded though its experts stay on the CPU. */
  private void experts(Start start, Cases cases) {
    Settings settings = start.settings();
    Stream.of("arg.n_cpu_moe", "arg.cpu_moe", "arg.override_tensor")
        .filter(name -> settings.text(name).orElse("").matches("(?i)[1-9]\\d*+|true|.*=CPU.*"))
        .findFirst()
        .ifPresent(
            name ->
                cases.add(
                    server.runsOf(start),
                    0,
                    Message.of("validity.cpu_offload.tensors")
                        .with("setting", settings.only(name::equals))
                        .with("remedy", Message.of("validity.cpu_offload.tensors.remedy")),
                    List.of(settings.entry(name).orElseThrow().origin())));
  }

  private void weights(Start start, Cases cases) {
    Optional<Figure> moved = start.figure(Start.OFFLOADED_GIB);
    double gib =
        moved.map(Figure::value).orElse(start.settings().number("arg.cpu_offload_gb").orElse(0));
    if (gib > 0) {
      cases.add(
          server.runsOf(start),
          0,
          Message.of(moved.isPresent() ? "validity.cpu_offload.gib" : "validity.cpu_offload.up_to")
              .with("gib", gib)
              .with("remedy", new Relief(start.settings()).moreOnGpu()),
          List.of(moved.map(Figure::origin).orElse(start.origin())));
    }
  }
}
