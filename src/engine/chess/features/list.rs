use std::ops::Deref;

/// This feature and all above it add nothing. Passing one on is cheaper than a branch that may go either way.
pub const NO_FEATURE: u16 = 1 << 15;

/// Takes features one at a time.
pub trait FeatureSink {
    fn add(&mut self, feature: u16);
}

impl<S: FeatureSink> FeatureSink for &mut S {
    #[inline(always)]
    fn add(&mut self, feature: u16) {
        S::add(self, feature);
    }
}

/// The active features of one perspective. A board full of pieces and passed pawns has 137 relations and 64 placements,
/// so a byte can count them, and indexes the list without a check.
pub struct FeatureList {
    features: [u16; 256],
    length: u8,
}

impl FeatureList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }
}

impl Default for FeatureList {
    #[inline(always)]
    fn default() -> FeatureList {
        FeatureList { features: [0; 256], length: 0 }
    }
}

impl FeatureSink for FeatureList {
    #[inline(always)]
    fn add(&mut self, feature: u16) {
        let length = self.length;
        self.features[usize::from(length)] = feature;
        self.length = length + u8::from(feature < NO_FEATURE);
    }
}

impl Deref for FeatureList {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.features[..self.length.into()]
    }
}
