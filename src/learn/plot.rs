use anyhow::Result;
use plotters::prelude::*;

use super::checkpoint::Losses;

/// An SVG chart of the training and validation loss by epoch.
pub fn loss_chart(losses: &[Losses]) -> Result<String> {
    let all = || {
        losses.iter().flat_map(|losses| [losses.training, losses.validation]).filter(|loss| loss.is_finite())
    };
    let (lowest, highest) = (all().fold(1.0, f64::min), all().fold(1e-9, f64::max));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .x_label_area_size(40)
            .y_label_area_size(70)
            .build_cartesian_2d(1..losses.len().max(2), lowest * 0.98..highest * 1.02)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc("epoch")
            .y_desc("mean squared error")
            .draw()?;
        let curves = [
            ("training", BLUE, losses.iter().map(|losses| losses.training).collect::<Vec<_>>()),
            ("validation", RED, losses.iter().map(|losses| losses.validation).collect()),
        ];
        for (name, colour, values) in curves {
            let curve = LineSeries::new((1..).zip(values), colour.stroke_width(2)).point_size(2);
            chart
                .draw_series(curve)?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .border_style(BLACK)
            .draw()?;
        area.present()?;
    }
    Ok(svg)
}
