//! An R-tree whose copies share their nodes.
//!
//! The R-tree crates own their nodes, so each snapshot of a level would copy the whole tree. Here an edit copies only
//! the nodes on its way down.

use std::sync::Arc;

use super::{Axis, Rect};

const FANOUT: usize = 16;
/// So many new items get leaves of their own, which is much quicker than finding a leaf for each.
const LEAST_PACKED: usize = 256;

#[derive(Clone, Debug)]
pub struct Index<T> {
    root: Node<T>,
}

/// How wide and high a group of items may be, in pixels, and still count as one.
#[derive(Clone, Copy, Debug)]
pub struct Grain {
    pub of_a_few: i32,
    pub of_many: i32,
}

#[derive(Clone, Debug)]
enum Node<T> {
    Leaf(Leaf<T>),
    Branch(Arc<Vec<Bounded<Node<T>>>>),
}

type Leaf<T> = Arc<Vec<Bounded<T>>>;

#[derive(Clone, Debug)]
struct Bounded<T> {
    bounds: Rect,
    item: T,
}

impl<T: Copy> Index<T> {
    pub fn new(items: impl IntoIterator<Item = (Rect, T)>) -> Self {
        let mut entries: Vec<_> = items.into_iter().map(|(bounds, item)| Bounded { bounds, item }).collect();
        Self { root: Node::pack(&mut entries) }
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = (Rect, T)>) {
        let mut entries: Vec<_> = items.into_iter().map(|(bounds, item)| Bounded { bounds, item }).collect();
        if entries.len() < LEAST_PACKED {
            for entry in entries {
                self.add(entry.bounds, |leaf| push_or_split(Arc::make_mut(leaf), entry).map(Node::Leaf));
            }
        } else if self.root.is_empty() {
            self.root = Node::pack(&mut entries);
        } else {
            let mut leaves = Vec::new();
            Node::pack_into(&mut entries, FANOUT, &mut leaves);
            for leaf in leaves {
                self.add(leaf.bounds, |_| Some(leaf.item));
            }
        }
    }

    fn add(&mut self, bounds: Rect, add: impl FnOnce(&mut Leaf<T>) -> Option<Node<T>>) {
        if let Some(sibling) = self.root.add(bounds, add) {
            self.root = Node::Branch(Arc::new(vec![self.root.clone().entry(), sibling.entry()]));
        }
    }

    /// Gives new bounds, from their old ones, to the items touching `area` that `picks` picks, and removes those that get none.
    ///
    /// An item stays in its node, so this suits only one that has not gone far.
    pub fn revise(&mut self, area: Rect, picks: impl Fn(T) -> bool, bounds: impl Fn(T, Rect) -> Option<Rect>) {
        if let Some(root) = self.root.revised(area, &picks, &bounds) {
            self.root = if root.is_empty() { Node::Leaf(Arc::default()) } else { root };
        }
    }

    /// Visits each item whose bounds touch `area`, in no set order.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(T)) {
        self.root.visit(area, &mut |item, _| visit(item));
    }

    pub fn visit_with_bounds(&self, area: Rect, mut visit: impl FnMut(T, Rect)) {
        self.root.visit(area, &mut visit);
    }

    /// Visits the bounds of each item that touches `area`, or of a whole group if that is as small as `grain` asks.
    pub fn visit_coarsely(&self, area: Rect, grain: Grain, mut visit: impl FnMut(Rect, Option<T>)) {
        self.root.visit_coarsely(area, grain, &mut visit);
    }

    /// How many items touch `area`, counting no further than `most`.
    pub fn count(&self, area: Rect, most: usize) -> usize {
        self.root.count(area, most).min(most)
    }

    /// An item that lies nearest to `area`.
    pub fn nearest(&self, area: Rect) -> Option<T> {
        let mut nearest = None::<(i32, T)>;
        let mut margin = 16;
        while nearest.is_none() && margin < Rect::EVERYWHERE.right() {
            self.visit_with_bounds(area.grown(margin), |item, bounds| {
                if nearest.is_none_or(|(gap, _)| bounds.gap(area) < gap) {
                    nearest = Some((bounds.gap(area), item));
                }
            });
            margin *= 4;
        }
        nearest.map(|(_, item)| item)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.root.bounds()
    }
}

impl<T: Copy> Node<T> {
    fn pack(entries: &mut [Bounded<T>]) -> Self {
        if entries.len() <= FANOUT {
            return Self::Leaf(Arc::new(entries.to_vec()));
        }
        let mut per_child = FANOUT;
        while per_child * FANOUT < entries.len() {
            per_child *= FANOUT;
        }
        let mut children = Vec::new();
        Self::pack_into(entries, per_child, &mut children);
        Self::Branch(Arc::new(children))
    }

    fn pack_into(entries: &mut [Bounded<T>], per_child: usize, children: &mut Vec<Bounded<Self>>) {
        if entries.len() <= per_child {
            return children.push(Self::pack(entries).entry());
        }
        let middle = entries.len().div_ceil(per_child) / 2 * per_child;
        partition(entries, middle);
        let (low, high) = entries.split_at_mut(middle);
        Self::pack_into(low, per_child, children);
        Self::pack_into(high, per_child, children);
    }

    fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Leaf(entries) => Rect::around(entries.iter().map(|entry| entry.bounds)),
            Self::Branch(children) => Rect::around(children.iter().map(|child| child.bounds)),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Leaf(entries) => entries.is_empty(),
            Self::Branch(children) => children.is_empty(),
        }
    }

    fn entry(self) -> Bounded<Self> {
        Bounded { bounds: self.bounds().unwrap_or_default(), item: self }
    }

    /// Calls `add` on the leaf that best suits `bounds`. That and this return a new sibling, if they need one.
    fn add(&mut self, bounds: Rect, add: impl FnOnce(&mut Leaf<T>) -> Option<Self>) -> Option<Self> {
        match self {
            Self::Leaf(entries) => add(entries),
            Self::Branch(children) => {
                let children = Arc::make_mut(children);
                let child = children.iter_mut().min_by_key(|child| {
                    let area = child.bounds.area();
                    (child.bounds.union(bounds).area() - area, area)
                })?;
                child.bounds = child.bounds.union(bounds);
                let sibling = child.item.add(bounds, add)?;
                child.bounds = child.item.bounds()?;
                push_or_split(children, sibling.entry()).map(Self::Branch)
            }
        }
    }

    /// `None` if this node has no item to revise, and can stay shared.
    fn revised(
        &self,
        area: Rect,
        picks: &impl Fn(T) -> bool,
        bounds: &impl Fn(T, Rect) -> Option<Rect>,
    ) -> Option<Self> {
        match self {
            Self::Leaf(entries) => {
                let is_picked = |entry: &Bounded<T>| picks(entry.item) && entry.bounds.touches(area);
                let revise = |entry: &Bounded<T>| {
                    Some(Bounded {
                        bounds: if is_picked(entry) { bounds(entry.item, entry.bounds)? } else { entry.bounds },
                        item: entry.item,
                    })
                };
                if !entries.iter().any(is_picked) {
                    return None;
                }
                let mut revised = Vec::with_capacity(entries.len());
                revised.extend(entries.iter().filter_map(revise));
                Some(Self::Leaf(Arc::new(revised)))
            }
            Self::Branch(children) => {
                let mut changed = None;
                for (at, child) in children.iter().enumerate().filter(|(_, child)| child.bounds.touches(area)) {
                    if let Some(node) = child.item.revised(area, picks, bounds) {
                        changed.get_or_insert_with(|| children.to_vec())[at] = node.entry();
                    }
                }
                let mut children = changed?;
                children.retain(|child| !child.item.is_empty());
                Some(if children.len() == 1 { children.remove(0).item } else { Self::Branch(Arc::new(children)) })
            }
        }
    }

    fn visit(&self, area: Rect, visit: &mut impl FnMut(T, Rect)) {
        match self {
            Self::Leaf(entries) => touching(entries, area).for_each(|entry| visit(entry.item, entry.bounds)),
            Self::Branch(children) => touching(children, area).for_each(|child| child.item.visit(area, visit)),
        }
    }

    fn visit_coarsely(&self, area: Rect, grain: Grain, visit: &mut impl FnMut(Rect, Option<T>)) {
        let children = match self {
            Self::Leaf(entries) => {
                return touching(entries, area).for_each(|entry| visit(entry.bounds, Some(entry.item)));
            }
            Self::Branch(children) => children,
        };
        for child in touching(children, area) {
            let most = if matches!(child.item, Self::Leaf(_)) { grain.of_a_few } else { grain.of_many };
            if child.bounds.w.max(child.bounds.h) <= most {
                visit(child.bounds, None);
            } else {
                child.item.visit_coarsely(area, grain, visit);
            }
        }
    }

    fn count(&self, area: Rect, most: usize) -> usize {
        match self {
            Self::Leaf(entries) => touching(entries, area).count(),
            Self::Branch(children) => touching(children, area)
                .fold(0, |sum, child| if sum < most { sum + child.item.count(area, most - sum) } else { sum }),
        }
    }
}

fn touching<T>(entries: &[Bounded<T>], area: Rect) -> impl Iterator<Item = &Bounded<T>> {
    entries.iter().filter(move |entry| entry.bounds.touches(area))
}

fn push_or_split<T>(entries: &mut Vec<Bounded<T>>, new: Bounded<T>) -> Option<Arc<Vec<Bounded<T>>>> {
    entries.push(new);
    if entries.len() <= FANOUT {
        return None;
    }
    partition(entries, FANOUT / 2);
    Some(Arc::new(entries.split_off(FANOUT / 2)))
}

/// Puts the `middle` lowest entries first, along the axis on which they are most spread out.
fn partition<T>(entries: &mut [Bounded<T>], middle: usize) {
    let spread = Rect::around(entries.iter().map(|entry| Rect::point(entry.bounds.centre()))).unwrap_or_default();
    let axis = if spread.w >= spread.h { Axis::X } else { Axis::Y };
    entries.select_nth_unstable_by_key(middle, |entry| entry.bounds.centre().on(axis));
}
