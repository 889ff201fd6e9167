//! A message beside one binding.

use super::explainer::RouteExplainer;
use super::{align, header, search};
use crate::broker::{Binding, Destination, ExchangeType, headers};
use crate::explain::explanation::Comparison;

impl RouteExplainer<'_> {
    pub(super) fn compare(&self, binding: &Binding) -> Option<Comparison> {
        let Binding { arguments, routing_key, .. } = binding;
        match self.matcher(binding.source) {
            ExchangeType::Headers => Some(Comparison::Headers {
                needs_all: headers::needs_all(arguments),
                checks: header::checks(arguments, &self.content.headers),
            }),
            kind @ (ExchangeType::Direct | ExchangeType::Topic) => {
                let (_, key) = search::DistanceMeter::new(self).measure(binding);
                Some(Comparison::Words { pairs: align::align(routing_key, key, kind == ExchangeType::Topic) })
            }
            _ => None,
        }
    }

    /// Whether the message would take `binding`, if it were bound.
    pub(in crate::explain) fn would_match(&self, binding: &Binding) -> bool {
        self.has_passed(binding.source) && search::DistanceMeter::new(self).measure(binding).0 == 0
    }

    pub(in crate::explain) fn would_match_written(&self, written: &crate::scenario::Binding) -> bool {
        self.broker.exchange_id(&written.destination.vhost, &written.source).is_some_and(|source| {
            let (routing_key, arguments) = (written.routing_key.as_str().into(), written.arguments.clone());
            self.would_match(&Binding {
                source,
                destination: Destination::Exchange(source),
                routing_key,
                arguments,
            })
        })
    }
}
