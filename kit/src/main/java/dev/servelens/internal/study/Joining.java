package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.gpu.Telemetry;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The steps that make one study of many files' records, in their order. */
final class Joining {
  private Joining() {}

  static List<Fact> join(List<Fact> read, Statements statements) {
    List<Fact> facts = Years.supply(read, statements.places());
    if (Facts.of(BenchRun.class, facts).isEmpty()) {
      // The other steps all change runs, and merely loading them would slow the reading of a log.
      return Telemetry.join(FailedModels.guess(Resolution.apply(facts, statements)));
    }
    facts = TotalRates.ofRestated(Companions.fold(facts, statements.places()));
    Links links = new Links(facts, statements);
    facts = links.settle(Copies.merge(links.tie(facts), statements));
    facts = Resolution.apply(Borrowed.even(facts, statements.places()), statements);
    facts = NamesByScript.read(facts, statements.places());
    facts = IdleFields.setAside(WrittenNames.read(facts, statements.places()));
    facts = UnstatedWork.evenLengths(Misfiled.refile(facts));
    facts = FolderSubjects.ofRivalNotes(facts, statements.places());
    facts = PathNames.apply(Namesakes.unify(facts), statements.places());
    facts = Namesakes.unify(FolderSubjects.fill(facts, statements.places()));
    facts = FailedModels.guess(FolderServers.complete(facts, statements.places()));
    facts =
        Passes.tellApart(UnstatedWork.tellApart(facts, statements.places()), statements.places());
    return Telemetry.join(ServedStarts.follow(OneStream.settle(TotalRates.refile(facts))));
  }

  /** Each file by itself, with only the settings of {@code --set}. */
  static List<Fact> raw(List<Fact> read, Settings typed) {
    if (typed.isEmpty()) {
      return read;
    }
    Settings server = typed.only(Setting::isOfServer);
    List<Fact> facts =
        Facts.changing(BenchRun.class, read, run -> run.withSettings(run.settings().with(typed)));
    facts =
        Facts.changing(
            Start.class, facts, start -> start.withSettings(start.settings().with(server)));
    return Facts.changing(
        Measurement.class, facts, figure -> figure.withSettings(figure.settings().with(typed)));
  }
}
