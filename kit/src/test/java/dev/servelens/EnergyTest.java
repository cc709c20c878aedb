package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.energy.Energies;
import dev.servelens.internal.energy.EnergyFindings;
import dev.servelens.internal.energy.EnergyReport;
import dev.servelens.internal.energy.RunEnergy;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.Table;

final class EnergyTest {
  @Test
  void everyRunOfTheH200StudyHasARow() {
    Energies energies = Energies.of(Fixtures.h200());
    assertThat(energies.all()).hasSize(165).allMatch(RunEnergy::isValid);
    assertThat(energies.all())
        .allSatisfy(
            each -> assertThat(each.isApproximate()).isEqualTo(each.samples().orElseThrow() < 10));
    assertThat(EnergyFindings.of(Fixtures.h200())).isEmpty();
  }

  @Test
  void theIntegralIsWithinItsBoundOfTheGpusOwnCounter() {
    Table rows = Servelens.read("../data/energy-check").energy().runs();
    double[] joules = rows.doubleColumn("energy_j").asDoubleArray();
    assertThat(joules).containsExactly(new double[] {18_599.5, 23_900.3, 14_410.0}, within(0.05));
    for (int i = 0; i < joules.length; i++) {
      assertThat(joules[i])
          .isCloseTo(
              rows.doubleColumn("counter_energy_j").get(i),
              within(rows.doubleColumn("energy_error_j").get(i)));
    }
  }

  @Test
  void costNeedsNoSamplesButNeedsTheGpuCount() {
    Dataset data =
        Fixtures.dataset(
            List.of(
                Fixtures.run("a", "tp=2 concurrency=8 output_tps=500"),
                Fixtures.run("b", "concurrency=8 output_tps=500")));
    Energy energy = Energy.of(data).atPrice(1.8, "EUR");
    assertThat(energy.runs().doubleColumn("cost_per_million_output_tokens").asDoubleArray()[0])
        .isCloseTo(2, within(1e-9));
    assertThat(energy.runs().doubleColumn("cost_per_million_output_tokens").isMissing(1)).isTrue();
    assertThat(energy.toString().replaceAll("\\s+", " "))
        .contains("1.8 EUR per GPU-hour", "1 run has no cost");
    assertThatThrownBy(() -> energy.atPrice(-1, "")).isInstanceOf(ServelensException.class);
    assertThatThrownBy(() -> energy.underRule("lax")).isInstanceOf(ServelensException.class);
  }

  @Test
  void theReportSaysWhereATokenTakesLeast() {
    Part part = new EnergyReport(Fixtures.h200()).part();
    assertThat(Words.ENGLISH.text(part.headlines().get(0)))
        .contains("least energy per output token", "b2048-np32");
    assertThat(part.sections().get(0).blocks())
        .filteredOn(Block.Picture.class::isInstance)
        .hasSize(2);
    assertThat(Energy.of(Fixtures.h200()).atPrice(3, "USD").toText(Language.CHINESE))
        .contains("每百万输出");
  }

  @Test
  void aStudyWithoutSamplesOrPriceStaysQuiet() {
    Dataset data = Fixtures.dataset(List.of(Fixtures.run("a", "output_tps=500")));
    assertThat(new EnergyReport(data).part()).isEqualTo(Part.EMPTY);
    assertThat(EnergyFindings.of(data)).isEmpty();
    assertThat(Energy.of(data).toString()).contains("no power samples");
    assertThat(Energy.of(data).powerChart().toString()).contains("too few runs");
  }
}
